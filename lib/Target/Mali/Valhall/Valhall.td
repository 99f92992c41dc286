//===-- Valhall.td - The Valhall instruction set -----------*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "Valhall/ValhallFields.td"
include "Valhall/ValhallInstrFormats.td"

include "Valhall/ValhallInstrFloat.td"
include "Valhall/ValhallInstrInteger.td"
include "Valhall/ValhallInstrConvert.td"
include "Valhall/ValhallInstrControl.td"
include "Valhall/ValhallInstrMemory.td"
include "Valhall/ValhallInstrGraphics.td"
