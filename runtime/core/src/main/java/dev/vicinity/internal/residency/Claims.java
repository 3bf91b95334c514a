package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.Torus;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Turns a source into its claims on a layer. */
public final class Claims {
    /** Points on the way ahead lie half a load radius apart, up to this many. */
    private static final int MOST_POINTS_AHEAD = 32;

    private Claims() {}

    /** Its claim from where it is, before any wrap. */
    public static Claim own(Source source, LayerRule layer, Aim most, WorldRule world) {
        Band content = world.content(source, layer);
        Traits traits = source.traits();
        double factor = world.unloadFactor();
        return new Claim(
                new Reach(
                        source.x(), source.z(), 0, 0, content, most == Aim.ACTIVE ? world.far(content) : Band.NOTHING),
                source.y(),
                most,
                world.active(source, layer, content),
                layer.minRadius() == 0 ? Claim.ANY_DISTANCE : new Band(layer.minRadius() / factor, layer.minRadius()),
                source.view() == null
                        ? null
                        : new Sight(source.view(), new Band(traits.nearRadius(), traits.nearRadius() * factor)),
                traits.priority());
    }

    /** What an excluding source keeps out: all within its own load radius, whatever the layer's. */
    public static Claim exclusion(Source source, WorldRule world) {
        return Claim.plain(
                new Reach(source.x(), source.z(), 0, 0, world.content(source.radii()), Band.NOTHING),
                source.y(),
                Aim.RELEASED);
    }

    /** Claims along its way ahead, which load but activate nothing that has a radius for that. */
    public static void addAhead(Source source, Claim own, Torus torus, List<Claim> into) {
        Vector3dc ahead = source.ahead();
        // From further on, what is too near now would be far enough.
        if (ahead == null || own.least().outer() > 0) {
            return;
        }
        Band content = own.reach().content();
        int points = (int) Math.min(Math.ceil(ahead.length() / Math.max(content.inner() / 2, 1)), MOST_POINTS_AHEAD);
        Claim loading = own.active() == null
                ? own
                : new Claim(own.reach(), own.y(), Aim.LOADED, null, own.least(), own.sight(), own.priority());
        for (int point = 1; point <= points; point++) {
            Vector3d at = ahead.mul((double) point / points, new Vector3d()).add(source.x(), source.y(), source.z());
            addRepeats(loading.from(new Reach(at.x, at.z, 0, 0, content, Band.NOTHING), at.y), torus, into);
        }
    }

    /** The claim itself, or on a map that wraps, it and those of its repeats that are nearest to some of the map. */
    public static void addRepeats(Claim claim, Torus torus, List<Claim> into) {
        if (!torus.wraps()) {
            into.add(claim);
            return;
        }
        Reach reach = claim.reach();
        for (double x : torus.repeatsOfX(reach.x())) {
            for (double z : torus.repeatsOfZ(reach.z())) {
                into.add(claim.from(
                        new Reach(x, z, reach.halfX(), reach.halfZ(), reach.content(), reach.far()), claim.y()));
            }
        }
    }
}
