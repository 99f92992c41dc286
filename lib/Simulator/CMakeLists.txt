add_library(MaliSimulator STATIC
  Memory.cpp
  )
llvm_update_compile_flags(MaliSimulator)
add_dependencies(MaliSimulator MaliCommonTableGen)
target_include_directories(MaliSimulator PUBLIC ${MALI_TARGET_INCLUDE_DIRS})
target_link_libraries(MaliSimulator PUBLIC LLVMMaliUtils)

add_subdirectory(Graphics)
add_subdirectory(Job)
