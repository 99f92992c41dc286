tablegen(LLVM MaliGenAsmWriter.inc -gen-asm-writer)
tablegen(LLVM MaliGenMCCodeEmitter.inc -gen-emitter)
# A source's modifiers are decoded with it, and have no bits of their own.
tablegen(LLVM MaliGenDisassemblerTables.inc -gen-disassembler
  -ignore-non-decodable-operands)
