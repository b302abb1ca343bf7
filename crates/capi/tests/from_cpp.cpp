// The header compiles as C++, and its functions link from there, beside the game's own maths.
#include "terrella.h"

#include <cmath>

int main(int argc, char **) {
    if (std::fmod(std::cbrt(argc), 3.0) > 2) return 1;
    int64_t seed = 0;
    TerrellaStatus status = terrella_seed_hashed("hello world", TERRELLA_HASH_MD5, &seed);
    return status == TERRELLA_STATUS_OK && seed == 5852315785960663909 ? 0 : 1;
}
