package dev.vicinity;

import com.jme3.scene.Geometry;
import com.jme3.scene.shape.Quad;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Fills a world with all that is awkward to write as JSON. */
final class RandomWorld {
    private static final List<String> LAYERS = List.of(
            "default",
            "Default",
            "../up",
            "a/b\\c",
            "..",
            "con",
            "world.json",
            "é \uDC80",
            "x".repeat(300),
            "x".repeat(301));
    private static final List<String> TEXTS = List.of(
            "",
            "ref",
            "$pairs",
            "1",
            "a\"\\\r\n\0\u2028",
            "é日本",
            "🏰",
            "\uDCFF",
            "\uD800",
            "\uDC80🏰\uD800",
            "\uFEFF",
            "\uFDD00041");
    private static final List<Double> NUMBERS =
            List.of(0.0, -0.0, 1.0, 2.0, 0.1, -7.5, 0x1p53, 0x1p63, 1e300, Double.MIN_VALUE, (double) 0.1f);

    private final Random random;

    private RandomWorld(long seed) {
        random = new Random(seed);
    }

    static void fill(Rig rig, long seed) {
        new RandomWorld(seed).fill(rig);
    }

    private void fill(Rig rig) {
        rig.streaming.configure(new Settings().cellSize(pick(List.of(64.0, 33.3, 500.0))));
        rig.entities.define(new ComponentType("Chest", Table.of("ref", 1, "$pairs", 2)));
        for (int i = 0; i < 4; i++) {
            String layer = pick(LAYERS);
            rig.streaming.add(
                    Stream.generate(() -> record(0)).limit(random.nextInt(12)).toList(), new Filing().layer(layer));
            rig.streaming.setLayer(
                    layer,
                    new LayerSettings().loadRadius(50.5 * random.nextInt(3)).enabled(random.nextBoolean()));
            if (random.nextBoolean()) {
                double amount = random.nextDouble();
                ProxyOptions options = new ProxyOptions()
                        .layer(layer)
                        .material(pick(TEXTS))
                        .granularity(pick(List.of(ProxyOptions.Granularity.values())));
                rig.streaming.deriveProxies(
                        options.granularity() == ProxyOptions.Granularity.MERGED
                                ? options.levels(1 + (int) (4 * amount))
                                : options.padding(amount));
            }
            rig.streaming.setProxy(random.nextInt(3) + ":0", List.of(record(1), record(1)), layer);
            rig.streaming.setProxy("-1:" + -random.nextInt(2), List.of(), layer);
        }
        Entity chest = rig.entities.spawn(record(0));
        chest.addComponent("Chest", Table.EMPTY).set("ref", null);
        Entity spatial = rig.entities.spawn("far");
        spatial.setScale(new Vector3d(1e-9));
        rig.entities
                .spawn(EntityRecord.named("beyond the limit").at(1000, 0, 0))
                .setParent(spatial);
        rig.streaming.capture(List.of(chest, spatial), new Filing());
        rig.streaming.capture(new Geometry("own", new Quad(1, 1)));
    }

    private EntityRecord record(int level) {
        Transform transform = new Transform(
                random.nextGaussian() * 60,
                pick(List.of(0.0, -0.0, 0.1)),
                random.nextGaussian() * 60,
                0,
                pick(List.of(0.0, -0.0, 0.5)),
                0,
                1,
                pick(List.of(1.0, 0.0)),
                pick(List.of(1.0, -0.0)),
                1);
        EntityRecord record = EntityRecord.named(pick(TEXTS))
                .placed(
                        random.nextBoolean()
                                ? transform
                                : transform.withRotation(Transform.eulerDegrees(random.nextDouble(), 40, 0)));
        for (int i = random.nextInt(3); i > 0; i--) {
            record = record.withAttribute(pick(TEXTS), random.nextInt(20) == 0 ? deepest() : value(0));
        }
        if (random.nextBoolean()) {
            record = record.withModel(Rig.ROCK)
                    .withComponent("Chest", Table.of(pick(List.of("ref", "$pairs")), value(0)));
        }
        return record.withChildren(Stream.generate(() -> record(level + 1))
                .limit(level < 2 ? random.nextInt(3) : 0)
                .toList());
    }

    private Object deepest() {
        Object value = new EntityRef(1);
        for (int level = 0; level < Limits.NESTING; level++) {
            value = Table.of(true, value);
        }
        return value;
    }

    private Object value(int level) {
        if (level > 2 || random.nextBoolean()) {
            return scalar();
        }
        boolean isList = random.nextBoolean();
        Table.Builder table = new Table.Builder();
        for (int i = random.nextInt(4); i > 0; i--) {
            table.put(isList ? i : scalar(), value(level + 1));
        }
        return table.build();
    }

    private Object scalar() {
        return switch (random.nextInt(5)) {
            case 0 -> random.nextBoolean();
            case 1 -> pick(NUMBERS);
            case 2 -> new EntityRef(1 + random.nextInt(200));
            default -> pick(TEXTS);
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
