add_llvm_component_group(Mali)

include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})

set(LLVM_TARGET_DEFINITIONS Mali.td)

tablegen(LLVM MaliGenInstrInfo.inc -gen-instr-info)
tablegen(LLVM MaliGenRegisterInfo.inc -gen-register-info)
tablegen(LLVM MaliGenSearchableTables.inc -gen-searchable-tables)
tablegen(LLVM MaliGenSubtargetInfo.inc -gen-subtarget)
include(Valhall/TableGen.cmake)

add_public_tablegen_target(MaliCommonTableGen)

add_subdirectory(AsmParser)
add_subdirectory(Disassembler)
add_subdirectory(MCTargetDesc)
add_subdirectory(TargetInfo)
add_subdirectory(Utils)
