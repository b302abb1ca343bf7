
// What follows sets the `size` of the structs that may grow, so that C and C++ never have to. A
// binding for another language leaves it out, and sets `size` to that of its own struct.
#ifndef TERRELLA_NO_INLINE

static inline void *terrella_with_size(void *it, uint32_t size) {
    if (it && (uintptr_t)it % sizeof size == 0) *(uint32_t *)it = size;
    return it;
}

// The conditional has the compiler check the pointer's type.
#define TERRELLA_SIZED(Type, it) ((Type *)terrella_with_size(1 ? (it) : (Type *)0, sizeof(Type)))

#define terrella_blueprint_info(blueprint, info) \
    terrella_blueprint_info(blueprint, TERRELLA_SIZED(TerrellaBlueprintInfo, info))
#define terrella_world_info(world, info) \
    terrella_world_info(world, TERRELLA_SIZED(TerrellaWorldInfo, info))
#define terrella_world_counters(world, counters) \
    terrella_world_counters(world, TERRELLA_SIZED(TerrellaCounters, counters))
#define terrella_survivor_info(survivor, info) \
    terrella_survivor_info(survivor, TERRELLA_SIZED(TerrellaSurvivorInfo, info))
#define terrella_client_info(client, info) \
    terrella_client_info(client, TERRELLA_SIZED(TerrellaClientInfo, info))
#define terrella_gba_sram(medium) terrella_gba_sram(TERRELLA_SIZED(TerrellaMedium, medium))
#define terrella_gba_flash64(medium) terrella_gba_flash64(TERRELLA_SIZED(TerrellaMedium, medium))
#define terrella_gba_flash128(medium) terrella_gba_flash128(TERRELLA_SIZED(TerrellaMedium, medium))

// Each of these returns what the call of its name with `_into` writes. If the library is too old for
// that, the call that is given the configuration says so.
static inline TerrellaConfig terrella_config_handheld(uint8_t radius) {
    TerrellaConfig config;
    config.size = sizeof config;
    terrella_config_handheld_into(radius, &config);
    return config;
}

static inline TerrellaConfig terrella_config_tiny(uint8_t radius) {
    TerrellaConfig config;
    config.size = sizeof config;
    terrella_config_tiny_into(radius, &config);
    return config;
}

static inline TerrellaConfig terrella_config_desktop(uint8_t radius) {
    TerrellaConfig config;
    config.size = sizeof config;
    terrella_config_desktop_into(radius, &config);
    return config;
}

static inline TerrellaLifeConfig terrella_life_config_handheld(void) {
    TerrellaLifeConfig config;
    config.size = sizeof config;
    terrella_life_config_handheld_into(&config);
    return config;
}

static inline TerrellaLifeConfig terrella_life_config_desktop(void) {
    TerrellaLifeConfig config;
    config.size = sizeof config;
    terrella_life_config_desktop_into(&config);
    return config;
}

static inline TerrellaHostConfig terrella_host_config_cable(void) {
    TerrellaHostConfig config;
    config.size = sizeof config;
    terrella_host_config_cable_into(&config);
    return config;
}

static inline TerrellaHostConfig terrella_host_config_internet(void) {
    TerrellaHostConfig config;
    config.size = sizeof config;
    terrella_host_config_internet_into(&config);
    return config;
}

static inline TerrellaClientConfig terrella_client_config_cable(void) {
    TerrellaClientConfig config;
    config.size = sizeof config;
    terrella_client_config_cable_into(&config);
    return config;
}

static inline TerrellaClientConfig terrella_client_config_internet(void) {
    TerrellaClientConfig config;
    config.size = sizeof config;
    terrella_client_config_internet_into(&config);
    return config;
}

#endif  // TERRELLA_NO_INLINE
