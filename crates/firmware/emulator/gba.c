/* A Game Boy Advance without a window: gba ROM SAVE. As in any mGBA, the kind of save chip follows
 * from how the ROM uses it. With a second ROM and SAVE there are two consoles, and a cable that is
 * not plugged in.
 *
 * It obeys one command a line from standard input, and ends each answer with a line "ok". What the
 * ROM logs comes as "log TEXT", and what the emulator objects to as "fault TEXT". Numbers are hex.
 *
 *   console N       turns to the first (0) or the second (1); `frames` runs both
 *   plug            plugs in the cable, with its small plug in this console
 *   pull            pulls it out
 *   keys MASK       holds these keys down
 *   frames N        runs N frames
 *   line N          runs until the ROM logs a line, or for N frames
 *   writes N LIMIT  runs until just after the Nth write to the save chip, or for LIMIT frames;
 *                   answers "writes COUNT"
 *   reset           cuts the power and restores it: only the save chip keeps its contents
 *   screen FILE     writes the last frame as a PNG
 *   read ADDRESS N  answers "halfwords" and N of them
 *   holes           answers "holes COUNT": the frames since the last time that had a black pixel
 *   profile         from now on, counts each instruction's cycles while timer 0 runs
 *   mark ADDRESS    each time that timer stops, logs "marks" and those marked addresses that ran
 *   counts          answers "count ADDRESS CYCLES LONGEST" for each instruction: its cycles in all,
 *                   and in the timer's longest run
 */
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/arm.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

#include "cable.h"

enum { WIDTH = 240, HEIGHT = 160, TIMER_ENABLED = 0x80 };
/* Code lies in the BIOS, the internal RAM or the first MiB of the ROM: regions 0, 3 and 8. */
enum { REGIONS = 16, REGION_HALFWORDS = 1 << 19 };

/* An instruction's cycles. A span is one run of timer 0. */
struct Count {
    uint32_t in_all, in_span, in_longest, longest_span;
    bool marked;
};

struct Console {
    struct mCore* core;
    color_t pixels[WIDTH * HEIGHT];
    uint32_t frames_with_holes;
};

static struct Console consoles[2];
static unsigned console_count;
/* The console that the commands are for. */
static unsigned current;
static struct mCore* core;
static struct GBA* gba;
static bool logged, profiling;

static struct Count counts[REGIONS][REGION_HALFWORDS];
static uint32_t span_addresses[REGION_HALFWORDS];
static uint32_t span_len, span_cycles, longest_span;

static void (*store8)(struct ARMCore*, uint32_t, int8_t, int*);
static uint32_t chip_writes;

static void on_log(struct mLogger* logger, int category, enum mLogLevel level, const char* format,
                   va_list arguments) {
    (void)logger;
    bool from_rom = !strcmp(mLogCategoryId(category), "gba.debug");
    /* A real Sanyo chip needs one reset more than the emulator's, which objects to it. */
    char text[320];
    vsnprintf(text, sizeof text, format, arguments);
    if (!strcmp(text, "Bad flash write: 0x5555 = 0xf0")) return;
    if (from_rom || level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) {
        logged = true;
        printf("%s %s\n", from_rom ? "log" : "fault", text);
    }
}

static void on_store8(struct ARMCore* cpu, uint32_t address, int8_t value, int* cycles) {
    chip_writes += address >> BASE_OFFSET == REGION_CART_SRAM;
    store8(cpu, address, value, cycles);
}

static void on_frame(void* context) {
    struct Console* console = context;
    int holes = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) holes += !(console->pixels[at] & 0xFFFFFF);
    console->frames_with_holes += holes > 0;
}

static struct Count* count_at(uint32_t address) {
    return &counts[address >> BASE_OFFSET & (REGIONS - 1)][address / 2 % REGION_HALFWORDS];
}

static void end_span(void) {
    bool is_longest = span_cycles > longest_span;
    if (is_longest) longest_span = span_cycles;
    fputs("log marks", stdout);
    while (span_len) {
        uint32_t address = span_addresses[--span_len];
        struct Count* count = count_at(address);
        if (count->marked) printf(" %x", address);
        if (is_longest) count->in_longest = count->in_span, count->longest_span = span_cycles;
        count->in_all += count->in_span;
        count->in_span = 0;
    }
    putchar('\n');
    span_cycles = 0;
}

static void step(void) {
    struct ARMCore* cpu = core->cpu;
    uint32_t address = cpu->gprs[ARM_PC] - (cpu->executionMode == MODE_THUMB ? 2 : 4);
    bool timed = profiling && gba->memory.io[REG_TM0CNT_HI / 2] & TIMER_ENABLED;
    uint32_t before = timed ? mTimingCurrentTime(core->timing) : 0;
    core->step(core);
    if (timed) {
        uint32_t cycles = (uint32_t)mTimingCurrentTime(core->timing) - before;
        struct Count* count = count_at(address);
        if (!count->in_span && span_len < REGION_HALFWORDS) span_addresses[span_len++] = address;
        count->in_span += cycles;
        span_cycles += cycles;
    } else if (span_len) {
        end_span();
    }
}

static void print_counts(void) {
    for (uint32_t region = 0; region < REGIONS; region++) {
        for (uint32_t halfword = 0; halfword < REGION_HALFWORDS; halfword++) {
            struct Count* count = &counts[region][halfword];
            if (!count->in_all) continue;
            printf("count %x %x %x\n", region << BASE_OFFSET | halfword * 2, count->in_all,
                   count->longest_span == longest_span ? count->in_longest : 0);
        }
    }
}

static void reset(void) {
    core->reset(core);
    /* Real RAM does not wake up clear. The BIOS clears only the top of the internal RAM. */
    memset(gba->memory.wram, 0xA5, SIZE_WORKING_RAM);
    memset(gba->memory.iwram, 0xA5, SIZE_WORKING_IRAM - 0x200);
    if (console_count == 2) install_socket(current, gba);
}

static void turn_to(unsigned console) {
    current = console;
    core = consoles[console].core;
    gba = core->board;
}

/* Runs a frame, or a turn of each of two consoles. */
static void advance(void) {
    if (console_count == 1) {
        profiling ? step() : core->runFrame(core);
        return;
    }
    for (unsigned index = 0; index < 2; index++) {
        struct mCore* own = consoles[index].core;
        for (sockets[index].has_turn = true; sockets[index].has_turn;) {
            profiling && index == current ? step() : own->runLoop(own);
        }
    }
    run_cable();
}

static bool obey(const char* line) {
    unsigned first, second;
    char path[4096];
    uint32_t start = core->frameCounter(core);
    if (sscanf(line, "console %x", &first) == 1 && first < console_count) {
        turn_to(first);
    } else if (!strcmp(line, "plug\n") && console_count == 2) {
        plug(current);
    } else if (!strcmp(line, "pull\n") && console_count == 2) {
        plug(NO_PARENT);
    } else if (sscanf(line, "keys %x", &first) == 1) {
        core->setKeys(core, first);
    } else if (sscanf(line, "frames %x", &first) == 1) {
        while (core->frameCounter(core) - start < first) advance();
    } else if (sscanf(line, "line %x", &first) == 1) {
        for (logged = false; !logged && core->frameCounter(core) - start < first;) {
            profiling ? step() : core->runLoop(core);
        }
    } else if (sscanf(line, "writes %x %x", &first, &second) == 2) {
        for (chip_writes = 0; chip_writes < first && core->frameCounter(core) - start < second;) {
            step();
        }
        printf("writes %x\n", chip_writes);
    } else if (!strcmp(line, "reset\n")) {
        reset();
    } else if (sscanf(line, "screen %4095[^\n]", path) == 1) {
        struct VFile* file = VFileOpen(path, O_CREAT | O_TRUNC | O_WRONLY);
        return file && mCoreTakeScreenshotVF(core, file) && file->close(file);
    } else if (sscanf(line, "read %x %x", &first, &second) == 2) {
        fputs("halfwords", stdout);
        for (; second--; first += 2) printf(" %x", core->rawRead16(core, first, -1));
        putchar('\n');
    } else if (!strcmp(line, "profile\n")) {
        profiling = true;
    } else if (sscanf(line, "mark %x", &first) == 1) {
        count_at(first)->marked = true;
    } else if (!strcmp(line, "counts\n")) {
        print_counts();
    } else if (!strcmp(line, "holes\n")) {
        printf("holes %x\n", consoles[current].frames_with_holes);
        consoles[current].frames_with_holes = 0;
    } else {
        return false;
    }
    return true;
}

static bool switch_on(unsigned index, const char* rom_path, const char* save_path) {
    struct Console* console = &consoles[index];
    console->core = GBACoreCreate();
    console->core->init(console->core);
    turn_to(index);
    mCoreInitConfig(core, NULL);
    /* Skipping idle loops would skip cycles that are being counted. */
    gba->idleOptimization = IDLE_LOOP_IGNORE;
    core->setVideoBuffer(core, console->pixels, WIDTH);

    struct VFile* rom = VFileOpen(rom_path, O_RDONLY);
    if (!rom || !core->isROM(rom) || !core->loadROM(core, rom)) {
        return fprintf(stderr, "%s is no GBA ROM\n", rom_path), false;
    }
    struct VFile* save = VFileOpen(save_path, O_CREAT | O_RDWR);
    if (!save || !core->loadSave(core, save)) return perror(save_path), false;
    struct mCoreCallbacks callbacks = {.context = console, .videoFrameEnded = on_frame};
    core->addCoreCallbacks(core, &callbacks);
    reset();
    store8 = gba->cpu->memory.store8;
    gba->cpu->memory.store8 = on_store8;
    return true;
}

int main(int argc, char** argv) {
    if (argc != 3 && argc != 5) return fputs("usage: gba ROM SAVE [ROM SAVE]\n", stderr), 2;
    static struct mLogger logger = {.log = on_log};
    mLogSetDefaultLogger(&logger);
    console_count = argc / 2;
    for (unsigned index = console_count; index--;) {
        if (!switch_on(index, argv[1 + 2 * index], argv[2 + 2 * index])) return 1;
    }
    for (char line[4200]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (!obey(line)) return fprintf(stderr, "could not obey: %s", line), 1;
        puts("ok");
    }
    for (unsigned index = 0; index < console_count; index++) {
        consoles[index].core->deinit(consoles[index].core);
    }
    return 0;
}
