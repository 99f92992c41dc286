target_sources(LLVMMaliCodeGen PRIVATE
  ValhallExpand.cpp
  ValhallInsertWaits.cpp
  ValhallLastUses.cpp
  ValhallPasses.cpp
  ValhallPlaceFlow.cpp
  )
