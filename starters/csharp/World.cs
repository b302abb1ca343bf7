// Prints the land around a world's spawn point:
//   mcs World.cs && LD_LIBRARY_PATH=../../lib/linux mono World.exe [SEED]
// For Unity, put libterrella.so and terrella.dll into Assets/Plugins, and keep the class Terrella.
using System;
using System.Runtime.InteropServices;
using System.Text;

public static class Terrella
{
    // It carries its size, so it may end before the header's does.
    [StructLayout(LayoutKind.Sequential)]
    public struct Config
    {
        public uint size;
        public byte radius;
        public uint edits, editedChunks, savedChunks, recordBytes, generatorBytes, updateBytes;
        public uint autosaveMs, unloadDelayMs;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Blueprint { public IntPtr opaque0, opaque1, opaque2, opaque3; }

    [StructLayout(LayoutKind.Sequential)]
    public struct Place { public int x, z; }

    // C's bool is one byte, and C# would pass its own as four.
    [StructLayout(LayoutKind.Sequential)]
    public struct Tile
    {
        public ushort top, feature;
        public byte height, water, terrain, biome, edited, resident;
        public ushort ground, @object;
        public byte floor, blocked, house;
    }

    public const byte Land = 0;
    const string Library = "terrella";

    [DllImport(Library)] public static extern IntPtr terrella_version_text();
    [DllImport(Library)] public static extern IntPtr terrella_status_text(int status);
    [DllImport(Library)] public static extern int terrella_seed_from_text(byte[] text, out long seed);
    [DllImport(Library)] public static extern int terrella_blueprint_preset(byte[] name, out Blueprint blueprint);
    [DllImport(Library)] public static extern int terrella_config_handheld_into(byte radius, ref Config config);
    [DllImport(Library)] public static extern UIntPtr terrella_world_bytes(ref Config config);
    [DllImport(Library)] public static extern int terrella_world_new(
        IntPtr memory, UIntPtr bytes, ref Config config, long seed, ref Blueprint blueprint, out IntPtr world);
    [DllImport(Library)] public static extern int terrella_world_spawn(IntPtr world, out Place spawn);
    [DllImport(Library)] public static extern int terrella_world_load_around(IntPtr world, int x, int z);
    [DllImport(Library)] public static extern int terrella_world_tiles(
        IntPtr world, int x, int z, ushort width, ushort depth, [Out] Tile[] tiles, UIntPtr capacity);

    // A plain string would be passed in Windows' code page, and give another seed there.
    public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

    public static void Must(int status)
    {
        if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringAnsi(terrella_status_text(status)));
    }
}

static class Program
{
    const int Width = 48, Depth = 12;

    static void Main(string[] args)
    {
        var config = new Terrella.Config { size = (uint)Marshal.SizeOf<Terrella.Config>() };
        Terrella.Must(Terrella.terrella_config_handheld_into(2, ref config));
        Terrella.Must(Terrella.terrella_seed_from_text(Terrella.Utf8(args.Length > 0 ? args[0] : "hello world"), out long seed));
        Terrella.Must(Terrella.terrella_blueprint_preset(Terrella.Utf8("planet"), out var blueprint));

        // The world's memory must not move, so it lies outside the collector's heap.
        UIntPtr bytes = Terrella.terrella_world_bytes(ref config);
        IntPtr memory = Marshal.AllocHGlobal((int)bytes);
        Terrella.Must(Terrella.terrella_world_new(memory, bytes, ref config, seed, ref blueprint, out var world));
        Terrella.Must(Terrella.terrella_world_spawn(world, out var spawn));
        Terrella.Must(Terrella.terrella_world_load_around(world, spawn.x, spawn.z));

        string version = Marshal.PtrToStringAnsi(Terrella.terrella_version_text());
        Console.WriteLine($"Terrella {version}: the spawn is at {spawn.x},{spawn.z}");
        var tiles = new Terrella.Tile[Width];
        for (int z = spawn.z - Depth / 2; z < spawn.z + Depth / 2; z++)
        {
            Terrella.Must(Terrella.terrella_world_tiles(world, spawn.x - Width / 2, z, Width, 1, tiles, (UIntPtr)Width));
            foreach (var tile in tiles)
                Console.Write(tile.terrain != Terrella.Land ? '~' : tile.blocked != 0 ? '#' : (char)('0' + tile.floor % 10));
            Console.WriteLine();
        }
        Marshal.FreeHGlobal(memory);
    }
}
