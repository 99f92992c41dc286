set(LLVM_TARGET_DEFINITIONS Options.td)
tablegen(LLVM Options.inc -gen-opt-parser-defs)
add_public_tablegen_target(MaliSimOptionsTableGen)

add_executable(mali-sim
  ../common/OutputFiles.cpp
  BareObject.cpp
  CommandLine.cpp
  Launches.cpp
  Mesh.cpp
  Picture.cpp
  Results.cpp
  Values.cpp
  mali-sim.cpp
  )
llvm_update_compile_flags(mali-sim)
add_dependencies(mali-sim MaliSimOptionsTableGen)
target_include_directories(mali-sim PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(mali-sim PRIVATE MALI_VERSION="${PROJECT_VERSION}")
target_link_libraries(mali-sim PRIVATE MaliSimulator)
mali_link_llvm(mali-sim MC MCDisassembler Object Option Support)
