//===-- Bifrost.td - The Bifrost instruction set -----------*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "Bifrost/BifrostInstrFormats.td"
include "Bifrost/BifrostModifiers.td"

include "Bifrost/BifrostInstrFloat.td"
include "Bifrost/BifrostInstrTable.td"
include "Bifrost/BifrostInstrInteger.td"
include "Bifrost/BifrostInstrConvert.td"
include "Bifrost/BifrostInstrControl.td"
include "Bifrost/BifrostInstrMemory.td"
include "Bifrost/BifrostInstrGraphics.td"
include "Bifrost/BifrostPseudos.td"
