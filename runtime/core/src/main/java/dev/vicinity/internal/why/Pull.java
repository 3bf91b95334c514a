package dev.vicinity.internal.why;

import dev.vicinity.info.Explanation;
import dev.vicinity.info.Explanation.Origin;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.schedule.Anchor;
import dev.vicinity.internal.space.CellKey;

/** What one source asks of one cell. {@code loadFrom} may differ from {@code radiiFrom}, which names the pair's owner. */
record Pull(
        String name, boolean enabled, double distance, Band band, Origin radiiFrom, Origin loadFrom, boolean capped) {
    static Pull of(Anchor anchor, WorldRule world, LayerRule layer, CellKey key, double cellSize) {
        Source source = anchor.snapshot();
        Band band = world.content(source, layer);
        Band own = world.content(source.radii());
        boolean capped = !band.equals(world.content(new Source(0, 0, source.radii(), false), layer));
        boolean ownLoad =
                band.inner() == own.inner() && (capped || layer.radii().load() == null);
        Origin ownPair = source.radii().namesAny() ? Origin.SOURCE : Origin.WORLD;
        boolean worldsLoad =
                source.radii().load() == null && own.inner() == world.content().inner();
        return new Pull(
                anchor.name(),
                anchor.isEnabled(),
                key.distanceFrom(source.x(), source.z(), cellSize),
                band,
                layer.radii().namesAny() && !(capped && ownLoad) ? Origin.LAYER : ownPair,
                !ownLoad ? Origin.LAYER : worldsLoad ? Origin.WORLD : Origin.SOURCE,
                capped && ownLoad);
    }

    /** The metres by which its load radius misses the cell; 0 or less if it does not. */
    double shortfall() {
        return distance - band.inner();
    }

    /** The metres left before it lets the cell go. */
    double slack() {
        return band.outer() - distance;
    }

    Explanation.Source info() {
        return new Explanation.Source(name, distance, band.inner(), band.outer(), radiiFrom);
    }

    String whereItIs() {
        return Words.source(name) + (distance == 0 ? " is in it" : " is " + Words.metres(distance) + " away");
    }

    String loadRadius() {
        return whose(loadFrom) + " load radius of " + Words.metres(band.inner())
                + (capped ? " (it caps the layers)" : "");
    }

    String unloadRadius() {
        return whose(radiiFrom) + " unload radius of " + Words.metres(band.outer());
    }

    private static String whose(Origin origin) {
        return switch (origin) {
            case LAYER -> "the layer's";
            case SOURCE -> "its own";
            case WORLD -> "the world's";
        };
    }
}
