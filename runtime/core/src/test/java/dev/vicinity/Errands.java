package dev.vicinity;

import com.jme3.asset.plugins.FileLocator;
import com.jme3.renderer.Camera;
import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.Merger;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** What the other process of {@link ProcessTest} does. */
final class Errands {
    static final int HEAVY_ROCKS = 300;

    private Errands() {}

    public static void main(String[] arguments) throws IOException {
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            switch (arguments[0]) {
                case "fill" -> fillTheDisk(world);
                case "restore" -> restoreUntilKilled(world.streaming());
                case "share" -> share(world);
                case "art" -> flyOverArt(world);
                case "far" -> crowdTheFarField(world);
                default -> writeUntilKilled(world.streaming(), arguments[0]);
            }
        }
    }

    static void write(Streaming streaming, String call, Path file) {
        if (call.equals("bake")) {
            streaming.bake(file);
        } else if (call.equals("patch")) {
            streaming.bake(file, new BakeOptions().previous(file));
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

    private static void restoreUntilKilled(Streaming streaming) {
        streaming.configure(new Settings().store(Store.VFS).directory(Path.of(".")));
        streaming.open(Path.of("next.world"));
        while (true) {
            streaming.restore(Path.of("slot.save"));
            System.out.println("restored");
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

    /** Each model has a texture of 4 MB. Says how many cells have failed at each stage, and why. */
    private static void flyOverArt(Vicinity world) throws IOException {
        Rig.ASSETS.registerLocator(".", FileLocator.class);
        byte[] model = Kit.textured(null, 1024).glb();
        for (int i = 0; i < 30; i++) {
            Files.write(Path.of(i + ".glb"), model);
            world.streaming().add(List.of(Rig.rock("hall", 64 * i + 32, 32).withModel(i + ".glb")));
        }
        world.update(0);
        world.sceneRoot().checkCulling(new Camera(1, 1));
        List<String> causes = new ArrayList<>();
        world.streaming().on(CellEvent.Kind.FAILED, event -> causes.add(event.cause()));
        StreamingPoint source = world.streaming().addSource(new Vector3d(), new Radii(70.0, 70.0));
        for (int i = 0; i < 30; i++) {
            source.setPosition(new Vector3d(64 * i + 32, 0, 32));
            world.streaming().flush();
        }
        System.out.println(causes.size());

        StreamingPoint greedy = world.streaming().addSource(new Vector3d(), Radii.of(1000));
        world.streaming().flush();
        System.out.println(causes.get(0));

        greedy.remove();
        source.setPosition(new Vector3d(64 * 10 + 32, 0, 32));
        world.streaming().flush();
        System.out.println(world.streaming().stats().failed() + " failed, "
                + world.streaming().stats().entitiesResident() + " stand");
    }

    /** Says whether all merged proxies are drawn: beside art in use, and once that is only cached. */
    private static void crowdTheFarField(Vicinity world) throws IOException {
        Rig.ASSETS.registerLocator(".", FileLocator.class);
        world.update(0);
        world.sceneRoot().checkCulling(new Camera(1, 1));
        byte[] model = Kit.textured(null, 1024).glb();
        List<Entity> halls = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            Files.write(Path.of(i + ".glb"), model);
            halls.add(world.entities().spawn(Rig.rock("hall", 0, 0).withModel(i + ".glb")));
        }
        List<EntityRecord> rocks = IntStream.range(0, 64)
                .mapToObj(i -> Rig.rock("", i % 8 * 8, i / 8 * 8).scaled(4, 4, 4))
                .toList();
        EntityRecord proxy;
        try (Lease lease = world.kernel.assets.cache.lease()) {
            proxy = new Merger(null).merge(rocks, 64, component -> world.kernel.scene.reduce(component, lease));
        }
        int triangles = FarGeometry.of((Table) proxy.components().get(Builtin.MERGED))
                        .vertices(false)
                        .count()
                / 3;
        int proxies = 12_000_000 / (60 * triangles);
        for (int i = 0; i < proxies; i++) {
            world.kernel.world.spawn(proxy, null, false);
        }
        world.step(0);
        System.out.println(Drawn.geometries(world).size() == proxies + halls.size());
        halls.forEach(Entity::destroy);
        world.step(0);
        System.out.println(Drawn.geometries(world).size() == proxies);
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
