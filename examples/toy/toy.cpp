//===-- toy.cpp - A toy shader language -----------------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A whole front end in one file. It builds IR for an expression in x, compiles
// it in this process, and runs it in the simulator for x = 0, 1, ..., 7:
//
//   $ mali-example-toy mali-g57 'x * x + floor(x / 2)'
//   0 1 5 10 18 27 39 52
//
//===----------------------------------------------------------------------===//

#include "Utils/MaliIntrinsics.h"
#include "mali/Compiler/Compiler.h"
#include "mali/Simulator/Launch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Format.h"

using namespace llvm;

static constexpr unsigned Threads = 8;
static const ExitOnError Check("error: ");

namespace {

/// sum     = product {("+" | "-") product}
/// product = atom {("*" | "/") atom}
/// atom    = number | "x" | "-" atom | "floor" atom | "sqrt" atom | "(" sum ")"
class Parser {
public:
  Parser(StringRef Text, IRBuilder<> &B, Value *X) : Rest(Text), B(B), X(X) {}

  Value *parse() {
    Value *Result = sum();
    require(Rest.trim().empty(), "an operator");
    return Result;
  }

private:
  StringRef Rest;
  IRBuilder<> &B;
  Value *X;

  bool take(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }

  void require(bool Holds, StringRef What) {
    if (!Holds)
      Check(createStringError("expected " + What + " at '" + Rest + "'"));
  }

  Value *sum() {
    for (Value *Left = product();;) {
      if (take("+"))
        Left = B.CreateFAdd(Left, product());
      else if (take("-"))
        Left = B.CreateFSub(Left, product());
      else
        return Left;
    }
  }

  Value *product() {
    for (Value *Left = atom();;) {
      if (take("*"))
        Left = B.CreateFMul(Left, atom());
      else if (take("/"))
        Left = B.CreateFDiv(Left, atom());
      else
        return Left;
    }
  }

  Value *atom() {
    if (take("x"))
      return X;
    if (take("-"))
      return B.CreateFNeg(atom());
    if (take("floor"))
      return B.CreateUnaryIntrinsic(Intrinsic::floor, atom());
    if (take("sqrt"))
      return B.CreateUnaryIntrinsic(Intrinsic::sqrt, atom());
    if (take("(")) {
      Value *Inner = sum();
      require(take(")"), "')'");
      return Inner;
    }
    StringRef Digits =
        Rest.take_while([](char C) { return isDigit(C) || C == '.'; });
    double Number = 0;
    require(!Digits.empty() && !Digits.getAsDouble(Number), "a value");
    take(Digits);
    return ConstantFP::get(B.getFloatTy(), Number);
  }
};

} // namespace

/// Builds `kernel void toy(global float *out) { out[id] = Expression; }`.
static void buildKernel(Module &M, StringRef Expression) {
  IRBuilder<> B(M.getContext());
  auto *Signature =
      FunctionType::get(B.getVoidTy(), B.getPtrTy(Mali::AS::Global), false);
  Function *Kernel =
      Function::Create(Signature, Function::ExternalLinkage, "toy", M);
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Kernel));

  Value *ID = Mali::createIntrinsic(B, Mali::Intr::GlobalId, B.getInt32(0));
  Value *Result =
      Parser(Expression, B, B.CreateUIToFP(ID, B.getFloatTy())).parse();
  B.CreateStore(Result, B.CreateGEP(B.getFloatTy(), Kernel->getArg(0), ID));
  B.CreateRetVoid();
}

static std::vector<uint8_t> simulate(StringRef Object) {
  using namespace mali::sim;
  Shader Code = Check(Shader::read(MemoryBufferRef(Object, "toy")));
  Bindings Inputs;
  Inputs.Arguments.emplace_back().Bytes.emplace(Threads * sizeof(float));
  Grid Size;
  Size.LocalSize = {Threads, 1, 1};
  Session Run;
  Check(dispatch(Check(EntryPoint::find(Code)), Size, Inputs, Run));
  return *Inputs.Arguments[0].Bytes;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    errs() << "usage: " << argv[0] << " CORE EXPRESSION\n";
    return 2;
  }
  LLVMContext Context;
  Module M("toy", Context);
  buildKernel(M, argv[2]);

  mali::CompilerConfig Config;
  Config.Core = argv[1];
  mali::CompileResult Compiled =
      Check(mali::Compiler::create(Config))->compile(M);
  if (const mali::Diagnostic *Problem = Compiled.firstError())
    Check(createStringError(Problem->Message));

  std::vector<uint8_t> Out = simulate(Compiled.Output);
  ListSeparator Space(" ");
  for (size_t At = 0; At != Out.size(); At += sizeof(float))
    outs() << Space
           << format("%g",
                     bit_cast<float>(support::endian::read32le(&Out[At])));
  outs() << '\n';
  return 0;
}
