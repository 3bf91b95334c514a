package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Entity;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Shoots every kind of body at every kind of solid, and checks by geometry alone that the middle of no part of either
 * goes through the other. {@code -Dground.pairings=COUNT} shoots more, and {@code -Dground.first=SEED} others.
 */
class PairingsTest {
    private static final List<String> KINDS = List.of("box", "sphere", "capsule", "hull", "compound", "character");
    private static final int SHOTS = Integer.getInteger("ground.pairings", 144);
    private static final int FIRST = Integer.getInteger("ground.first", 0);
    private static final int FRAMES = 12;
    private static final int SLICES = 8;

    /** {@code parts} take the 1 m cube to each part's box, in the entity's space, which the centre of mass is in too. */
    private record Thing(Entity entity, List<Matrix4d> parts, Vector3dc centre) {}

    private record Place(Vector3d at, Quaterniond turn, Vector3dc centre) {
        static Place of(Thing thing) {
            Quaterniond turn = thing.entity.rotation();
            return new Place(
                    turn.transform(thing.centre, new Vector3d()).add(thing.entity.position()), turn, thing.centre);
        }

        Matrix4d toward(Place next, double share) {
            return new Matrix4d()
                    .translation(at.lerp(next.at, share, new Vector3d()))
                    .rotate(turn.slerp(next.turn, share, new Quaterniond()).normalize())
                    .translate(centre.negate(new Vector3d()));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Tag("slow")
    void noPartOfABodyPassesThroughAPartOfASolid(boolean isTargetABody) {
        List<String> faults = new ArrayList<>();
        try (Site site = Site.withFigures()) {
            for (int seed = FIRST; seed < FIRST + SHOTS; seed++) {
                shoot(site, seed, isTargetABody, faults);
            }
        }
        assertThat(String.join("\n", faults)).as(faults.size() + " of " + SHOTS).isEmpty();
    }

    private static void shoot(Site site, int seed, boolean isTargetABody, List<String> faults) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        String kind = KINDS.get(seed % KINDS.size());
        String other = KINDS.get(seed / KINDS.size() % KINDS.size());
        Thing target = make(site, !isTargetABody && other.equals("character") ? "hull" : other, random);
        Thing shot = make(site, kind, random);
        double speed = random.nextBoolean() ? 100 : random.nextDouble(5, 60);
        double distance = reach(target) + reach(shot) + random.nextDouble(speed / 60);
        Vector3d way = kind.equals("character")
                ? new Vector3d(1, 0, 0).rotateY(random.nextDouble(7))
                : anyTurn(random).transform(new Vector3d(1, 0, 0));
        double fall = isTargetABody ? 0 : 4.9 * Math.pow(distance / speed, 2);
        Vector3d start = anyPointIn(target, random)
                .sub(anyPointIn(shot, random))
                .fma(-distance, way)
                .add(0, fall, 0);
        shot.entity.setPosition(start.x, start.y, start.z);
        launch(shot, kind, way.mul(speed), random);
        if (isTargetABody) {
            launch(target, other, new Vector3d(), random);
        }
        for (int frame = 0; frame < FRAMES + 60 * distance / speed; frame++) {
            List<Place> before = List.of(Place.of(shot), Place.of(target));
            site.run(1);
            boolean isIn = crosses(shot, before.get(0), target, before.get(1));
            if (isIn || crosses(target, before.get(1), shot, before.get(0))) {
                faults.add("seed %d, frame %d of %.1f: a %s %s at %.0f m/s %s a %s %s"
                        .formatted(
                                seed,
                                frame,
                                60 * distance / speed,
                                kind,
                                sizes(shot),
                                speed,
                                isIn ? "into" : "around",
                                other,
                                sizes(target)));
                break;
            }
        }
        shot.entity.destroy();
        target.entity.destroy();
    }

    /** Whether the middle of a part has just gone from one face of a part of the other to the opposite, well inside its rim. */
    private static boolean crosses(Thing thing, Place from, Thing other, Place otherFrom) {
        for (Matrix4d part : thing.parts) {
            for (Matrix4d solid : other.parts) {
                int thinnest = solid.getScale(new Vector3d()).minComponent();
                List<Vector3d> path = IntStream.rangeClosed(0, SLICES)
                        .mapToObj(slice -> otherFrom
                                .toward(Place.of(other), (double) slice / SLICES)
                                .mul(solid)
                                .invert()
                                .mul(from.toward(Place.of(thing), (double) slice / SLICES))
                                .transformPosition(part.getTranslation(new Vector3d())))
                        .toList();
                for (int slice = 0; slice < SLICES; slice++) {
                    double one = path.get(slice).get(thinnest);
                    double next = path.get(slice + 1).get(thinnest);
                    if (one * next < 0
                            && path.get(slice)
                                            .lerp(path.get(slice + 1), one / (one - next), new Vector3d())
                                            .length()
                                    < 0.25) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static Thing make(Site site, String kind, Random random) {
        if (kind.equals("character")) {
            double width = anySize(random);
            Vector3d size = new Vector3d(width, width * random.nextDouble(1, 3), width);
            return new Thing(
                    site.spawn(part("capsule", size, new Vector3d())),
                    List.of(new Matrix4d().scaling(size)),
                    new Vector3d());
        }
        List<EntityRecord> records = new ArrayList<>();
        List<Matrix4d> parts = new ArrayList<>();
        Vector3d at = new Vector3d();
        Vector3d moment = new Vector3d();
        double volume = 0;
        for (int i = 0; i < (kind.equals("compound") ? 3 : 1); i++) {
            Vector3d size = random.nextBoolean()
                    ? new Vector3d(anySize(random))
                    : new Vector3d(anySize(random), anySize(random), anySize(random));
            if (i > 0) {
                int axis = random.nextInt(3);
                at.setComponent(
                        axis,
                        at.get(axis)
                                + (size.get(axis)
                                                + parts.get(i - 1)
                                                        .getScale(new Vector3d())
                                                        .get(axis))
                                        / 2);
            }
            String shape = kind.equals("compound") ? KINDS.get(random.nextInt(4)) : kind;
            records.add(part(shape, size, at));
            volume += volumeOf(shape, size);
            moment.fma(volumeOf(shape, size), at);
            parts.add(new Matrix4d().translation(at).scale(size));
        }
        return new Thing(
                site.spawn(records.get(0)
                        .withChildren(records.subList(1, records.size()))
                        .rotated(anyTurn(random))),
                parts,
                moment.div(volume));
    }

    private static double volumeOf(String shape, Vector3d size) {
        return size.x
                * size.y
                * size.z
                * switch (shape) {
                    case "sphere" -> Math.PI / 6;
                    case "capsule" -> Math.PI / 4 * (1 - size.get(size.minComponent()) / size.y / 3);
                    default -> 1;
                };
    }

    /** A hull is a mesh of triangles unless it is part of a body. */
    private static EntityRecord part(String kind, Vector3dc size, Vector3dc at) {
        Table extent = vector(size.x(), size.y(), size.z());
        return Figures.collider("shape", kind.equals("hull") ? "mesh" : kind, "size", extent)
                .withModel("@builtin::meshes.cube")
                .at(at.x(), at.y(), at.z());
    }

    private static void launch(Thing thing, String kind, Vector3d velocity, Random random) {
        double speed = velocity.length();
        Table pace = vector(velocity.x, velocity.y, velocity.z);
        if (kind.equals("character")) {
            thing.entity.addComponent("Character", Table.of("speed", speed, "direction", pace));
            return;
        }
        double spin = speed > 0 && random.nextBoolean() ? 10 : 0;
        double mass = Math.pow(10, random.nextDouble(-1, 3));
        thing.entity.addComponent(
                "RigidBody", Table.of("mass", mass, "velocity", pace, "angularVelocity", vector(spin, 0, 0)));
    }

    private static Vector3d anyPointIn(Thing thing, Random random) {
        Matrix4d part = thing.parts.get(random.nextInt(thing.parts.size()));
        return thing.entity
                .rotation()
                .transform(
                        part.transformPosition(anyTurn(random).transform(new Vector3d(random.nextDouble(0.2), 0, 0))));
    }

    private static double reach(Thing thing) {
        return thing.parts.stream()
                .mapToDouble(part -> part.getScale(new Vector3d()).length())
                .sum();
    }

    private static List<String> sizes(Thing thing) {
        return thing.parts.stream()
                .map(part -> part.getScale(new Vector3d()))
                .map(size -> "%.3f x %.3f x %.3f".formatted(size.x, size.y, size.z))
                .toList();
    }

    /** From 1 cm to 4 m. */
    private static double anySize(Random random) {
        return 0.01 * Math.pow(400, random.nextDouble());
    }

    private static Quaterniond anyTurn(Random random) {
        return new Quaterniond().rotateXYZ(random.nextDouble(7), random.nextDouble(7), random.nextDouble(7));
    }
}
