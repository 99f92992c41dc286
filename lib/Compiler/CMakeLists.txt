add_library(MaliCompiler STATIC
  Compiler.cpp
  ES/Adapter.cpp
  ES/FramebufferFetch.cpp
  ES/Names.cpp
  ES/PixelLocal.cpp
  ES/Shader.cpp
  ES/Structures.cpp
  ES/Uniforms.cpp
  ES/Versions.cpp
  ExternalFrontend.cpp
  FatalErrors.cpp
  Frontend.cpp
  KernelSPIRV.cpp
  Link.cpp
  Listing.cpp
  Optimizer.cpp
  Report.cpp
  ReportDiff.cpp
  ReportOutput.cpp
  VaryingNames.cpp
  )
llvm_update_compile_flags(MaliCompiler)
add_dependencies(MaliCompiler MaliCommonTableGen)
target_include_directories(MaliCompiler PUBLIC ${MALI_TARGET_INCLUDE_DIRS})
target_link_libraries(MaliCompiler PUBLIC MaliOpenCL MaliSPIRV ${MALI_TARGET_LIBRARIES})
find_package(SPIRV-Headers REQUIRED CONFIG)
target_link_libraries(MaliCompiler PRIVATE SPIRV-Headers::SPIRV-Headers)
