// Starts an ARM program under QEMU: on a board with a Cortex-M7, or else as Linux would.
#include "semihosting.h"

#if __ARM_ARCH_PROFILE == 'M'
#define COPROCESSOR_ACCESS (*(volatile uint32_t *)0xE000ED88)
enum { STACK_TOP = 0x20400000, WHOLE_FPU = 0xF << 20 };
#endif

void _start(void) {
#ifdef COPROCESSOR_ACCESS
    COPROCESSOR_ACCESS = WHOLE_FPU;
#endif
    run();
    exit_normally();
}

#ifdef COPROCESSOR_ACCESS
__attribute__((section(".vectors"))) const uintptr_t vectors[] = {STACK_TOP, (uintptr_t)_start};
#endif
