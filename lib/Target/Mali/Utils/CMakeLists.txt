add_llvm_component_library(LLVMMaliUtils
  MaliFunctionMetadata.cpp
  MaliInstrDesc.cpp
  MaliIntrinsics.cpp
  MaliMetadata.cpp
  MaliMetadataFormat.cpp
  MaliMetadataTree.cpp
  MaliObject.cpp
  MaliSourceLoops.cpp
  MaliUndefined.cpp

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
