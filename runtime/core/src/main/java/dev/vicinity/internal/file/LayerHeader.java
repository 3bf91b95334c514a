package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of one layer, or of one storey of a stacked layer. Its number is its place in the header's list.
 *
 * @param derivation how its proxies are derived, if they are
 * @param changes in a save: what the game did to the world file's layer as a whole
 */
public record LayerHeader(
        String name,
        int storey,
        LayerRule rule,
        @Nullable ProxyOptions derivation,
        Totals totals,
        Changes changes,
        Spread spread) {
    /** The heights between which its content lies, how far that sticks out of a measured cell, and how far colliders do out of any: negative if it has none. */
    public record Spread(double lowest, double highest, double overhang, double footprintOverhang) {
        /** As in a file that does not say. */
        static final Spread UNKNOWN = new Spread(-Limits.COORDINATE, Limits.COORDINATE, 0, -1);

        public boolean isKnown() {
            return !equals(UNKNOWN);
        }
    }

    /** {@code cells} counts those that hold a group. */
    public record Totals(long cells, long groups, long entities, long bytes, long proxies, long proxyBytes) {
        public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0);

        public Totals plus(ManifestLine line, long bytesOfProxy) {
            return new Totals(
                    cells + Long.signum(line.groups()),
                    groups + line.groups(),
                    entities + line.entities(),
                    bytes + line.bytes(),
                    proxies + Long.signum(bytesOfProxy),
                    proxyBytes + bytesOfProxy);
        }
    }

    /**
     * What a save records of a layer as a whole.
     *
     * @param rederived whether proxies were derived again
     * @param overwritten whether that replaced the authored ones
     */
    public record Changes(boolean cleared, boolean rederived, boolean overwritten) {
        public static final Changes NONE = new Changes(false, false, false);
    }

    public Radii radii() {
        return rule.radii();
    }

    public boolean enabled() {
        return rule.enabled();
    }

    /** What tells its cells from those of any other layer, or of this one cut another way. */
    public static String identity(String name, int storey, Cut cut) {
        return cut.level() == 0 && cut.height() == 0
                ? name
                : name + "\0" + cut.level() + ":" + Double.doubleToLongBits(cut.height()) + ":" + storey;
    }

    public static Table table(ProxyOptions options) {
        return Table.of(
                        "perGroup",
                        options.granularity() == ProxyOptions.Granularity.GROUP,
                        "mesh",
                        options.bounds() == ProxyOptions.Bounds.MESH,
                        "padding",
                        options.padding())
                .with("material", options.material())
                .with("levels", merges(options) ? options.levels() : null);
    }

    public static ProxyOptions derivation(Table table) {
        Entries entries = new Entries(table);
        ProxyOptions options = new ProxyOptions()
                .granularity(entries.flag("perGroup") ? ProxyOptions.Granularity.GROUP : ProxyOptions.Granularity.CELL)
                .bounds(entries.flag("mesh") ? ProxyOptions.Bounds.MESH : ProxyOptions.Bounds.UNIT)
                .padding(entries.get("padding", Double.class));
        Double levels = entries.optional("levels", Double.class);
        if (levels != null) {
            options.granularity(ProxyOptions.Granularity.MERGED).levels(levels);
        }
        String material = entries.optional("material", String.class);
        return material == null ? options : options.material(material);
    }

    public static boolean merges(@Nullable ProxyOptions options) {
        return options != null && options.granularity() == ProxyOptions.Granularity.MERGED;
    }

    /** How many levels of merged proxies lie above its cells. */
    public int upperLevels() {
        return derivation == null ? 0 : derivation.levels() - 1;
    }

    Table table() {
        return Table.of(
                        "name",
                        name,
                        "enabled",
                        enabled(),
                        "cells",
                        totals.cells,
                        "groups",
                        totals.groups,
                        "entities",
                        totals.entities,
                        "bytes",
                        totals.bytes,
                        "proxies",
                        totals.proxies,
                        "proxyBytes",
                        totals.proxyBytes,
                        "cleared",
                        changes.cleared,
                        "rederived",
                        changes.rederived,
                        "overwritten",
                        changes.overwritten)
                .with("loadRadius", radii().load())
                .with("unloadRadius", radii().unload())
                .with("rule", rule.further().isEmpty() ? null : rule.further())
                .with("storey", storey == 0 ? null : storey)
                .with(
                        "spread",
                        spread.lowest > spread.highest
                                ? null
                                : List.of(spread.lowest, spread.highest, spread.overhang, spread.footprintOverhang))
                .with("derive", derivation == null ? null : table(derivation));
    }

    static LayerHeader of(Table table) {
        Entries entries = new Entries(table);
        Table derive = entries.optional("derive", Table.class);
        if (entries.get("name", String.class).isEmpty()) {
            throw new DamagedDataException("a layer has no name");
        }
        List<Double> spread = entries.list("spread", Double.class);
        return new LayerHeader(
                entries.get("name", String.class),
                Objects.requireNonNullElse(entries.optional("storey", Double.class), 0.0)
                        .intValue(),
                new LayerRule(
                                new Radii(
                                        entries.optional("loadRadius", Double.class),
                                        entries.optional("unloadRadius", Double.class)),
                                entries.flag("enabled"))
                        .changedBy(Objects.requireNonNullElse(entries.optional("rule", Table.class), Table.EMPTY)),
                derive == null ? null : derivation(derive),
                new Totals(
                        entries.count("cells"),
                        entries.count("groups"),
                        entries.count("entities"),
                        entries.count("bytes"),
                        entries.count("proxies"),
                        entries.count("proxyBytes")),
                new Changes(entries.flag("cleared"), entries.flag("rederived"), entries.flag("overwritten")),
                spread.size() == 4
                        ? new Spread(spread.get(0), spread.get(1), spread.get(2), spread.get(3))
                        : Spread.UNKNOWN);
    }
}
