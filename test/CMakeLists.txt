find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-mali
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  COMMENT "Running the tests of the last build"
  USES_TERMINAL)
