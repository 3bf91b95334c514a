package dev.vicinity.ground.internal.component;

import dev.vicinity.ground.internal.geometry.ColliderBox;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the kernel must know of this module's types. It loads them as services in every program, so they stay light. */
public final class GroundTraits {
    public static final String TERRAIN = "TerrainStream";

    private GroundTraits() {}

    public static final class OfTerrain implements TypeTraits {
        @Override
        public String type() {
            return TERRAIN;
        }

        @Override
        public boolean keepsGroupStanding() {
            return true;
        }

        @Override
        public boolean makesGround() {
            return true;
        }

        @Override
        public void nameArt(Table fields, Consumer<String> material, Consumer<String> file) {
            if (fields.get("material") instanceof String name) {
                material.accept(name);
            }
            if (fields.get("heightmap") instanceof Table map && map.get("file") instanceof String name) {
                file.accept(name);
            }
        }
    }

    public static final class OfCollider implements TypeTraits {
        @Override
        public String type() {
            return BodyFields.COLLIDER;
        }

        @Override
        public boolean dependsOnAxes() {
            return true;
        }

        @Override
        public boolean hasFootprint() {
            return true;
        }

        @Override
        public Box footprint(Table fields, Supplier<@Nullable Box> model) {
            return ColliderBox.of(fields, ColliderBox.followsModel(fields) ? model.get() : null);
        }
    }

    public static final class OfRigidBody implements TypeTraits {
        @Override
        public String type() {
            return BodyFields.RIGID_BODY;
        }

        @Override
        public List<String> motionFields() {
            return List.of("velocity", "angularVelocity");
        }
    }

    public static final class OfCharacter implements TypeTraits {
        @Override
        public String type() {
            return BodyFields.CHARACTER;
        }

        @Override
        public List<String> inputFields() {
            return List.of("direction");
        }

        @Override
        public List<String> motionFields() {
            return List.of("velocity");
        }
    }
}
