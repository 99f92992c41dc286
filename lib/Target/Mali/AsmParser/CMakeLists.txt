add_llvm_component_library(LLVMMaliAsmParser
  BifrostAsmParser.cpp
  MaliAsmParser.cpp
  ValhallAsmParser.cpp
  ValhallOperands.cpp

  DEPENDS
  MaliCommonTableGen

  LINK_COMPONENTS
  MC
  MCParser
  MaliDesc
  MaliInfo
  MaliUtils
  Support

  ADD_TO_COMPONENT
  Mali
  )
target_link_libraries(LLVMMaliAsmParser PUBLIC LLVMMaliDesc)
