package dev.vicinity;

import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** What the other process of {@link ProcessTest} does. */
final class Errands {
    static final int HEAVY_ROCKS = 300;

    private Errands() {}

    public static void main(String[] arguments) throws IOException {
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            switch (arguments[0]) {
                case "fill" -> fillTheDisk(world);
                case "share" -> share(world);
                default -> writeUntilKilled(world.streaming(), arguments[0]);
            }
        }
    }

    static void write(Streaming streaming, String call, Path file) {
        if (call.equals("bake")) {
            streaming.bake(file);
        } else {
            streaming.save(file);
        }
    }

    /** 6 MB that do not compress. */
    static List<EntityRecord> heavyRocks() {
        Random random = new Random(1);
        byte[] noise = new byte[10_000];
        return IntStream.range(0, HEAVY_ROCKS)
                .mapToObj(i -> {
                    random.nextBytes(noise);
                    return Rig.rock("heavy", i * 10, 0)
                            .withAttribute("noise", HexFormat.of().formatHex(noise));
                })
                .toList();
    }

    private static void writeUntilKilled(Streaming streaming, String call) {
        streaming.add(heavyRocks());
        while (true) {
            write(streaming, call, Path.of(call));
        }
    }

    private static void fillTheDisk(Vicinity world) {
        world.streaming().add(heavyRocks(), Rig.vfs());
        for (String call : List.of("bake", "save")) {
            try {
                write(world.streaming(), call, Path.of(call));
                System.out.println("it was written");
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        }
        for (int second = 0; second < 3; second++) {
            world.step(1);
        }
        System.out.println(Plain.everything(world).hashCode());
    }

    private static void share(Vicinity world) throws IOException {
        markAndRelease(world, Path.of(""), "theirs");
        System.out.println("marked");
        System.in.readAllBytes();
        world.streaming().save(Path.of("theirs.save"));
        System.out.println(Plain.everything(world));
    }

    /** Leaves a change to the folder's world in a working file in that folder. */
    static void markAndRelease(Vicinity world, Path folder, String mark) {
        world.streaming().configure(new Settings().store(Store.VFS).directory(folder.toAbsolutePath()));
        world.streaming().open(folder.resolve("plain.world"));
        Plain.everything(world);
        Entity rock = world.entities().find("rock 0");
        rock.setName(mark);
        world.streaming().flush();
        world.streaming().locate(rock.id());
    }
}
