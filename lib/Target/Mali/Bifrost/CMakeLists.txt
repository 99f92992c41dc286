target_sources(LLVMMaliCodeGen PRIVATE
  BifrostAllocation.cpp
  BifrostClauseHeaders.cpp
  BifrostClauseScheduler.cpp
  BifrostEquivalents.cpp
  BifrostFoldCarries.cpp
  BifrostLowerBranches.cpp
  BifrostLowerClause.cpp
  BifrostPasses.cpp
  BifrostRegion.cpp
  BifrostTupleSearch.cpp
  BifrostUnitForms.cpp
  )
