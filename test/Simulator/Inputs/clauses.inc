// Clauses that the assembler takes as they are, whatever rules they break.

.macro tuple header, fma="*NOP t0", add="+NOP t1"
\header unchecked
{
\fma
\add
}
.endm

.macro tuples header, fma0, add0, fma1="*NOP t0", add1="+NOP t1"
\header unchecked
{
\fma0
\add0
\fma1
\add1
}
.endm

.macro message header, add
tuple "\header", "*NOP t0", "\add"
.endm

.macro finish
tuple "ds(0) eos"
.endm
