add_llvm_component_library(LLVMMaliDisassembler
  BifrostDisassembler.cpp
  MaliDisassembler.cpp
  ValhallDisassembler.cpp

  DEPENDS
  MaliCommonTableGen

  LINK_COMPONENTS
  MC
  MCDisassembler
  MaliDesc
  MaliInfo
  MaliUtils
  Support

  ADD_TO_COMPONENT
  Mali
  )
target_link_libraries(LLVMMaliDisassembler PUBLIC LLVMMaliDesc)
