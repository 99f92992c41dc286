add_llvm_component_library(LLVMMaliUtils
  MaliInstrDesc.cpp

  DEPENDS
  MaliCommonTableGen

  LINK_COMPONENTS
  BinaryFormat
  Core
  MC
  Object
  Support

  ADD_TO_COMPONENT
  Mali
  )
