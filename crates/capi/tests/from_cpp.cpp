// The header compiles as C++, and its functions link from there.
#include "terrella.h"

int main() {
    int64_t seed = 0;
    TerrellaStatus status = terrella_seed_hashed("hello world", TERRELLA_HASH_MD5, &seed);
    return status == TERRELLA_STATUS_OK && seed == 5852315785960663909 ? 0 : 1;
}
