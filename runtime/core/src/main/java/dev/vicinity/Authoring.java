package dev.vicinity;

import dev.vicinity.authoring.text.CellText;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.authoring.text.GroupText;
import dev.vicinity.authoring.text.LayerText;
import dev.vicinity.authoring.text.WorldText;
import dev.vicinity.info.FieldInfo;
import dev.vicinity.internal.component.FieldKinds;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.file.SharedPage;
import dev.vicinity.internal.json.CellCodec;
import dev.vicinity.internal.reference.EditChecks;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.stream.overlay.GroupFeed;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A world as an editor needs it. No component's hook and no callback of a cell's event runs in it, and a tool fills it with the groups of an export, under their own
 * ids, in place of the world that the level opens.
 */
public final class Authoring {
    /** What fills the world. It is called on the thread that holds that. */
    public interface Feed {
        /** The level has called {@code open}, which does nothing else. */
        void opened(Path world);

        /** The level is about to look for a key. */
        void keySought(String key);

        /** Comes before the rule in each streaming step. A step that {@code waits} expects all that is in range. */
        void beforeStep(boolean waits);

        /** Whether a flush is to go on. */
        boolean hasWork();
    }

    private final Vicinity world;
    private final Kernel kernel;
    private final GroupFeed groups;
    private final EditChecks checks;

    /** Call it before any script runs. */
    public Authoring(Vicinity world, Feed feed) {
        this.world = world;
        kernel = world.kernel;
        kernel.world.hooks.mute();
        kernel.events.mute();
        kernel.feed = feed;
        kernel.beforeRule.add(new Phase<>() {
            @Override
            public void run(Step step) {
                feed.beforeStep(step.waits());
            }

            @Override
            public boolean hasWork() {
                return feed.hasWork();
            }
        });
        groups = new GroupFeed(
                kernel.world,
                kernel.archive,
                kernel.manifest,
                kernel.ledger,
                kernel.finder,
                kernel.remover,
                new Modules(kernel).sharedContent().mover());
        checks = new EditChecks(kernel.world.types.versions, kernel.world.holder::isHeldHere);
    }

    /** Runs a frame in which the world streams and its lamps fade, but no time passes and no update runs. */
    public void frame(double seconds) {
        world.stillFrame(seconds);
    }

    /** A new reader and writer of a folder. {@code unsaved} gives the text of a file that is not there yet, by its path in it. */
    public ExportCodec codec(Path folder, Function<String, @Nullable String> unsaved) {
        return new CellCodec(folder, checks, checks::targetOf, kernel.prefabs.apart(), unsaved);
    }

    /** A new reader that never needs a migration, and whose records are good only for their names, types, art and places. */
    public ExportCodec skimmer(Path folder) {
        return new CellCodec(folder, checks.withoutVersions(), checks::targetOf, kernel.prefabs.apart(), name -> null);
    }

    /** Takes an export's cells, and what its captured spatials share. */
    public void adopt(Path folder, WorldText map) throws IOException {

        kernel.scene.shared().offer(SharedPage.read(folder));
        kernel.configuration.configure(new Settings()
                .cellSize(map.cellSize())
                .gridOrigin(map.origin().x(), map.origin().z())
                .wrap(map.wrap().x(), map.wrap().z()));
    }

    /** Takes a layer as opening a world does: what the level has set of it comes first. */
    public void adopt(LayerText layer) {
        // No time passes here, so a cell that cools down would never go.
        kernel.configuration.adopt(
                layer.name(),
                LayerRule.DEFAULT.changedBy(layer.settings()).changedBy(new LayerSettings().cooldown(0.0)));
        ProxyOptions derivation = layer.derivation();
        if (derivation != null) {
            kernel.proxyEditor.derive(derivation.layer(layer.name()));
        }
    }

    /** Stores a group, none of whose ids the world may have. With {@code atOnce} it stands now, if its cell is wanted. */
    public void put(String layer, GroupText group, boolean atOnce) {
        groups.put(
                layer, group.record(), group.ids().stream().mapToLong(id -> id).toArray(), atOnce);
    }

    /** Takes what a cell's file says besides its groups. */
    public void putNotes(String layer, String key, CellText cell) {
        if (cell.proxy() != null) {
            kernel.proxyEditor.setChecked(key, cell.proxy(), layer);
        }
        if (cell.generated()) {
            kernel.generators.markMade(key, layer);
        }
    }

    /** Removes the groups whose roots are among the ids. */
    public void remove(Collection<Long> ids) {
        groups.remove(new LongArrayList(ids));
    }

    /** The height from which {@code onGround} measures, also in a hole. Not a number where there is no terrain. */
    public double groundAt(double x, double z) {
        return kernel.world.relief.heightAt(x, z);
    }

    /** Whether a layer shows derived proxies. */
    public boolean derivesProxies(String layer) {
        return kernel.manifest.layers(layer).stream().anyMatch(storey -> storey.derivation() != null);
    }

    /** Leaves the view with an entity's {@code Camera}, whatever cameras of the map come to stand. */
    public void keepView(Entity camera) {
        kernel.cameras.keep(kernel.world.get(kernel.own(camera)));
    }

    /** The types of component that the world knows, sorted. */
    public List<String> types() {
        return kernel.world.types.names();
    }

    /** Whether the level has defined a type. */
    public boolean isTheGames(String type) {
        return kernel.world.types.isTheGames(type);
    }

    /** The fields of a stored component, by name. A type that nothing defines has those that are stored. */
    public List<FieldInfo> fields(String type, Table stored) {
        Schema schema = schemaOf(type, stored);
        return schema.fields().stream()
                .map(field -> FieldKinds.of(schema, stored, field))
                .toList();
    }

    /** A stored component with one field set, or for null back at its default. What the type does not take is refused. */
    public Table withField(String type, Table stored, String field, @Nullable Object value) {
        Table given = value == null ? Table.EMPTY : Table.of(field, value);
        return schemaOf(type, stored).setAll(stored.with(field, null), given);
    }

    /** A new component of a type, with its defaults. */
    public Table newComponent(String type) {
        kernel.world.types.schema(type).check(Table.EMPTY);
        return kernel.world.types.versions.stamped(type, Table.EMPTY);
    }

    private Schema schemaOf(String type, Table stored) {
        return kernel.world.types.isKnown(type)
                ? kernel.world.types.schema(type)
                : Schema.open(stored.with(false, null).with(Versions.FIELD, null));
    }
}
