package dev.vicinity.scenes;

import com.jme3.asset.AssetManager;
import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** Rows of trees that go to the store as records. They grow while they stand, and are boxes from afar. */
final class Orchard {
    static final int HALF_WIDTH = 1200;
    static final String LAYER = "trees";
    static final String GROWTH = "Growth";
    static final double FULL_HEIGHT = 9;

    private static final int SPACING = 16;

    private Orchard() {}

    static void plant(Vicinity world, AssetManager assets) {
        world.setResolver(new OrchardAssets(assets));
        world.entities().define(new ComponentType(GROWTH, Table.of("metresPerSecond", 0.1)).onUpdate(Orchard::grow));

        Random random = new Random(1);
        for (int x = -HALF_WIDTH; x < HALF_WIDTH; x += SPACING) {
            List<EntityRecord> row = new ArrayList<>();
            for (int z = -HALF_WIDTH; z < HALF_WIDTH; z += SPACING) {
                row.add(tree(x, z, random.nextDouble(3, 7)));
            }
            world.streaming().add(row, new Filing().layer(LAYER).store(Store.VFS));
        }

        ProxyOptions boxes = new ProxyOptions()
                .layer(LAYER)
                .granularity(ProxyOptions.Granularity.GROUP)
                .bounds(ProxyOptions.Bounds.MESH)
                .material(OrchardAssets.LEAVES);
        world.streaming().deriveProxies(boxes);
    }

    private static EntityRecord tree(double x, double z, double height) {
        return EntityRecord.named("tree")
                .at(x, height / 2, z)
                .scaled(height, height, height)
                .withModel(OrchardAssets.TREE)
                .withComponent(GROWTH, Table.EMPTY);
    }

    private static void grow(Component growth, double seconds) {
        Entity tree = growth.entity();
        double height = tree.scale().y + growth.number("metresPerSecond") * seconds;
        if (height <= FULL_HEIGHT) {
            tree.setScale(new Vector3d(height));
            tree.setPosition(tree.position().x, height / 2, tree.position().z);
        }
    }
}
