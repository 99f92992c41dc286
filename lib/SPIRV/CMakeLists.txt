find_package(SPIRV-Headers REQUIRED CONFIG)
find_package(SPIRV-Tools REQUIRED CONFIG)
# A package that is built as shared libraries has no static one.
set(spirv_tools SPIRV-Tools)
if(TARGET SPIRV-Tools-static)
  set(spirv_tools SPIRV-Tools-static)
endif()

add_library(MaliSPIRV STATIC
  Binary.cpp
  DebugLines.cpp
  FunctionAnalysis.cpp
  Kernel.cpp
  Reader.cpp
  ResourceTable.cpp
  ShaderModule.cpp
  ShaderType.cpp
  Specialisation.cpp
  TranslateArithmetic.cpp
  TranslateAtomics.cpp
  TranslateFlow.cpp
  TranslateGLSL.cpp
  TranslateImage.cpp
  TranslateInterface.cpp
  TranslateMemory.cpp
  TranslateRegisters.cpp
  TranslateSubgroup.cpp
  TranslateTile.cpp
  TranslateValues.cpp
  TranslateVariables.cpp
  Translator.cpp
  ValidatorInput.cpp
  )
llvm_update_compile_flags(MaliSPIRV)
target_include_directories(MaliSPIRV PRIVATE ${MALI_TARGET_INCLUDE_DIRS})
target_link_libraries(MaliSPIRV
  PUBLIC LLVMMaliUtils
  PRIVATE SPIRV-Headers::SPIRV-Headers ${spirv_tools})
