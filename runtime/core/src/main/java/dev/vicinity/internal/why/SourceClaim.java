package dev.vicinity.internal.why;

import dev.vicinity.info.Explanation;
import dev.vicinity.info.Explanation.Origin;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Claims;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.stream.source.LiveSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** One source's claim on one cell, from where it is or from its nearest repeat, and whose radii make that claim. */
final class SourceClaim {
    final String name;
    final boolean enabled;
    final Source source;
    final Claim claim;
    final double distance;

    private final String layer;
    private final LayerRule rule;
    private final WorldRule world;

    SourceClaim(LiveSource live, Rulebook rules, String layer, Place place) {
        this.name = live.name();
        this.enabled = live.isEnabled();
        this.source = live.snapshot();
        this.layer = layer;
        this.world = rules.world();
        this.rule = excludes() ? LayerRule.DEFAULT : rules.layer(layer);
        this.claim = Collections.min(
                claims(source, rules, layer), Comparator.comparingDouble(each -> each.distanceTo(place)));
        this.distance = claim.distanceTo(place);
    }

    /** The claims that a source would make if nothing stood in the way: one for each repeat of the map. */
    static List<Claim> claims(Source source, Rulebook rules, String layer) {
        List<Claim> repeats = new ArrayList<>();
        Claims.addRepeats(
                source.traits().excludes()
                        ? Claims.exclusion(source, rules.world())
                        : Claims.own(source, rules.layer(layer), Aim.ACTIVE, rules.world()),
                rules.world().torus(),
                repeats);
        return repeats;
    }

    static boolean serves(Source source, String layer) {
        return !source.traits().excludes() && source.traits().bearsOn(layer);
    }

    /** Whether the source is of a kind that can hold the cell. */
    boolean serves() {
        return serves(source, layer);
    }

    boolean excludes() {
        return source.traits().excludes();
    }

    boolean isInZoom() {
        return rule.zoom() == null || rule.zoom().includes(source.y());
    }

    boolean hasNoRing() {
        return claim.least().outer() > band().inner();
    }

    String whyNoRing() {
        return "minRadius of " + Words.metres(claim.least().outer()) + " lies beyond "
                + loadRadius().replace("its own", who() + "'s")
                + ", so no cell is ever wanted: lower the one, or raise the other";
    }

    Band band() {
        return claim.reach().content();
    }

    /** The activate and deactivate radii, which are those of loading where nothing names any. */
    Band activeBand() {
        return claim.active() == null ? band() : claim.active();
    }

    /** The metres by which the load radius misses the cell; 0 or less if it does not. */
    double shortfall() {
        return distance - band().inner();
    }

    /** The metres left before the source releases the cell. */
    double slack() {
        return band().outer() - distance;
    }

    Explanation.Source info() {
        Band active = claim.active();
        return new Explanation.Source(
                name,
                distance,
                band().inner(),
                band().outer(),
                radiiFrom(),
                active == null ? null : active.inner(),
                active == null ? null : active.outer());
    }

    String who() {
        return Words.source(name);
    }

    String whereItIs() {
        return who() + (distance == 0 ? " is in it" : " is " + Words.metres(distance) + " away");
    }

    String loadRadius() {
        boolean worlds = source.radii().load() == null
                && band().inner() == world.content().inner();
        return whose(!hasOwnLoad() ? Origin.LAYER : worlds ? Origin.WORLD : Origin.SOURCE) + " load radius of "
                + Words.metres(band().inner()) + (isCapped() && hasOwnLoad() ? " (it caps the layers)" : "");
    }

    String unloadRadius() {
        return whose(radiiFrom()) + " unload radius of " + Words.metres(band().outer());
    }

    String activateRadius() {
        return whose(activationFrom()) + " activate radius of "
                + Words.metres(activeBand().inner());
    }

    String deactivateRadius() {
        return whose(activationFrom()) + " deactivate radius of "
                + Words.metres(activeBand().outer());
    }

    /** Who set the pair of radii, which need not include the load radius. */
    private Origin radiiFrom() {
        if (rule.radii().namesAny() && !(isCapped() && hasOwnLoad())) {
            return Origin.LAYER;
        }
        return source.radii().namesAny() ? Origin.SOURCE : Origin.WORLD;
    }

    private Origin activationFrom() {
        if (rule.activation().namesAny() && activeBand().equals(world.active(uncapped(), rule, band()))) {
            return Origin.LAYER;
        }
        return source.traits().activation().namesAny() ? Origin.SOURCE : Origin.WORLD;
    }

    private boolean hasOwnLoad() {
        return band().inner() == world.content(source.radii()).inner()
                && (isCapped() || rule.radii().load() == null);
    }

    private boolean isCapped() {
        return !band().equals(world.content(uncapped(), rule));
    }

    private Source uncapped() {
        return new Source(0, 0, source.radii(), false);
    }

    private static String whose(Origin origin) {
        return switch (origin) {
            case LAYER -> "the layer's";
            case SOURCE -> "its own";
            case WORLD -> "the world's";
        };
    }
}
