// A game that does its own arithmetic. Each routine has to come from its C library.
#include "terrella.h"

#include <math.h>
#include <string.h>

static volatile double number = 64;
static volatile int divisor = 3;

int main(void) {
    int64_t seed;
    if (terrella_seed_from_text("7", &seed) != TERRELLA_STATUS_OK) return 1;
    char text[8] = "";
    memcpy(text, "abcdefg", (size_t)((int)seed / divisor));
    double sum = fmod(number, 5) + cbrt(number) + sqrt(number);
    return sum > 15.9 && sum < 16.1 && strcmp(text, "ab") == 0 ? 0 : 1;
}
