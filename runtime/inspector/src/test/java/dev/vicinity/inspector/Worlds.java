package dev.vicinity.inspector;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

public final class Worlds {
    private Worlds() {}

    /** Cells of 10 m with a stone in each, from -200 m to 200 m, in each layer. */
    public static Vicinity meadow(String... layers) {
        Vicinity world = new Vicinity(new DesktopAssetManager(true));
        world.streaming().configure(new Settings().cellSize(10));
        List<EntityRecord> stones = new ArrayList<>();
        for (int x = -195; x < 200; x += 10) {
            for (int z = -195; z < 200; z += 10) {
                stones.add(EntityRecord.named("stone").at(x, 0, z));
            }
        }
        for (String layer : layers) {
            world.streaming().add(stones, new Filing().layer(layer));
        }
        return world;
    }

    public static StreamingPoint source(Vicinity world, String name, Radii radii) {
        StreamingPoint point = world.streaming().addSource(new Vector3d(), radii);
        point.setName(name);
        return point;
    }
}
