/* A link cable between two consoles in multi-play mode, which can be pulled at any moment.
 *
 * The consoles take turns of TURN_CYCLES, and the cable acts between two rounds. So a run is
 * repeatable, and a transfer ends less than two turns later than on a console. */
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

/* A transfer between two consoles at 115,200 baud takes 5,755 cycles. */
enum { TURN_CYCLES = 576, TRANSFER_TURNS = 10, NO_PARENT = -1 };
/* Bits of SIOCNT. */
enum { BAUD = 3, IS_CHILD = 4, ALL_READY = 8, CHILD_ID = 0x10, BUSY = 0x80, INTERRUPTS = 0x4000 };

struct Socket {
    struct GBASIODriver driver;
    struct mTimingEvent turn_end;
    struct GBA* gba;
    bool has_turn;
};

static struct Socket sockets[2];
/* The console that has the small plug. */
static int parent = NO_PARENT;
static int transfer_turns;
static uint16_t words[2];

static bool is_in_multi_play(const struct Socket* socket) {
    return socket->gba->sio.mode == SIO_MULTI;
}

/* The bits of SIOCNT that show the lines. Those of an open socket are pulled up. */
static uint16_t lines(const struct Socket* socket) {
    if (parent == NO_PARENT) return IS_CHILD | ALL_READY;
    bool are_ready = is_in_multi_play(&sockets[0]) && is_in_multi_play(&sockets[1]);
    return (socket == &sockets[parent] ? 0 : IS_CHILD) | (are_ready ? ALL_READY : 0);
}

static uint16_t on_serial_write(struct GBASIODriver* driver, uint32_t address, uint16_t value) {
    struct Socket* socket = (struct Socket*)driver;
    if (address != REG_SIOCNT) return value;
    uint16_t writable = lines(socket) & IS_CHILD ? 0xFF00 | BAUD : 0xFF00 | BAUD | BUSY;
    return (value & writable) | (socket->gba->sio.siocnt & (BUSY | CHILD_ID)) | lines(socket);
}

/* Leaving multi-play mode ends a transfer, also one that hangs. */
static bool on_serial_unload(struct GBASIODriver* driver) {
    driver->p->siocnt &= ~BUSY;
    return true;
}

static void on_turn_end(struct mTiming* timing, void* context, uint32_t cycles_late) {
    struct Socket* socket = context;
    socket->has_turn = false;
    socket->gba->earlyExit = true;
    mTimingSchedule(timing, &socket->turn_end, TURN_CYCLES - (int32_t)cycles_late);
}

/* Call it again after a reset, which forgets all events. */
static void install_socket(int index, struct GBA* gba) {
    struct Socket* socket = &sockets[index];
    socket->gba = gba;
    socket->driver.writeRegister = on_serial_write;
    socket->driver.unload = on_serial_unload;
    socket->turn_end =
        (struct mTimingEvent){.context = socket, .callback = on_turn_end, .name = "Turn"};
    GBASIOSetDriver(&gba->sio, &socket->driver, SIO_MULTI);
    mTimingSchedule(&gba->timing, &socket->turn_end, TURN_CYCLES);
}

/* A transfer that is under way hangs in both consoles. */
static void plug(int small_plug) {
    parent = small_plug;
    transfer_turns = 0;
}

static void set_received(struct GBA* gba, uint16_t from_parent, uint16_t from_child) {
    uint16_t received[4] = {from_parent, from_child, 0xFFFF, 0xFFFF};
    memcpy(&gba->memory.io[REG_SIOMULTI0 / 2], received, sizeof received);
}

static void run_cable(void) {
    for (struct Socket* socket = sockets; socket < sockets + 2; socket++) {
        uint16_t* control = &socket->gba->sio.siocnt;
        if (is_in_multi_play(socket)) *control = (*control & ~(IS_CHILD | ALL_READY)) | lines(socket);
    }
    if (parent == NO_PARENT) return;
    struct Socket* ends[2] = {&sockets[parent], &sockets[!parent]};
    if (!is_in_multi_play(ends[0]) || !(ends[0]->gba->sio.siocnt & BUSY)) {
        transfer_turns = 0;
    } else if (transfer_turns++ == 0) {
        for (int end = 0; end < 2; end++) {
            struct GBA* gba = ends[end]->gba;
            words[end] = 0xFFFF;
            if (!is_in_multi_play(ends[end]) || (gba->sio.siocnt & BAUD) != BAUD) continue;
            words[end] = gba->memory.io[REG_SIOMLT_SEND / 2];
            gba->sio.siocnt |= BUSY;
            set_received(gba, 0xFFFF, 0xFFFF);
        }
    } else if (transfer_turns > TRANSFER_TURNS) {
        transfer_turns = 0;
        for (int end = 0; end < 2; end++) {
            struct GBA* gba = ends[end]->gba;
            if (!is_in_multi_play(ends[end]) || !(gba->sio.siocnt & BUSY)) continue;
            set_received(gba, words[0], words[1]);
            gba->sio.siocnt = (gba->sio.siocnt & ~(BUSY | CHILD_ID)) | (end ? CHILD_ID : 0);
            if (gba->sio.siocnt & INTERRUPTS) GBARaiseIRQ(gba, GBA_IRQ_SIO, 0);
        }
    }
}
