// Times LLVM's disassembler library on raw code: llvm CPU FILE.
// Prints the number of instructions, and the nanoseconds of the fastest pass.
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <stdio.h>
#include <time.h>

static uint8_t code[1 << 24];

// CPU time, so that a busy machine does not count against LLVM, whose passes are long enough to be interrupted.
static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
    if (!file) return fputs("usage: llvm CPU FILE\n", stderr), 2;
    size_t size = fread(code, 1, sizeof code, file), count = 0;
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    LLVMDisasmContextRef context = LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", argv[1], NULL, 0, NULL, NULL);
    if (!context) return fputs("LLVM has no such disassembler\n", stderr), 2;
    long long fastest = -1;
    for (int pass = 0; pass < 5; pass++) {
        char text[512];
        long long start = now();
        count = 0;
        for (size_t at = 0; at < size; count++) {
            size_t length = LLVMDisasmInstruction(context, code + at, size - at, at, text, sizeof text);
            at += length ? length : 4;
        }
        long long elapsed = now() - start;
        if (fastest < 0 || elapsed < fastest) fastest = elapsed;
    }
    printf("%zu %lld\n", count, fastest);
}
