/* Does what `llvm-mc -disassemble` does, for an LLVM that comes as a library alone: disassemble CPU FEATURES.
 * Each line of the input is a list of decimal bytes. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void LLVMInitializeAMDGPUTargetInfo(void);
void LLVMInitializeAMDGPUTargetMC(void);
void LLVMInitializeAMDGPUDisassembler(void);
void *LLVMCreateDisasmCPUFeatures(const char *, const char *, const char *, void *, int, void *, void *);
size_t LLVMDisasmInstruction(void *, uint8_t *, uint64_t, uint64_t, char *, size_t);

int main(int count, char **arguments) {
  if (count != 3) return 2;
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  void *context = LLVMCreateDisasmCPUFeatures("amdgcn", arguments[1], arguments[2], NULL, 0, NULL, NULL);
  if (!context) return 2;
  /* All input is read first, so that neither side of the pipes waits for the other. */
  char *input = NULL, text[1024];
  size_t room = 0, number = 0;
  if (getdelim(&input, &room, 0, stdin) < 0) return 0;
  for (char *line; (line = strsep(&input, "\n"));) {
    uint8_t bytes[64];
    size_t length = 0, at = 0;
    number++;
    while (length < sizeof bytes && (line = strpbrk(line, "0123456789"))) bytes[length++] = strtoul(line, &line, 0);
    while (at < length) {
      size_t size = LLVMDisasmInstruction(context, bytes + at, length - at, 0, text, sizeof text);
      if (size == 0) {
        fprintf(stderr, "<stdin>:%zu:1: warning: invalid instruction encoding\n", number);
        break;
      }
      puts(text);
      at += size;
    }
  }
  return 0;
}
