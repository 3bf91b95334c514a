package dev.vicinity.network.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Streaming;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.stamp.SavedStamps;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.overlay.Rewrite;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.journal.Tells;
import dev.vicinity.network.internal.save.ServerData;
import dev.vicinity.network.internal.save.ServerSave;
import dev.vicinity.network.internal.server.Avatars;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StoredStamp;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/** Puts a server's whole world into an empty database, and a database's world in place of a server's. */
public final class Founding {
    private static final int SECRET_BYTES = 32;

    private final Server server;
    private final SharedContent content;

    public Founding(Server server) {
        this.server = server;
        this.content = server.content;
    }

    /** Founds the world unless another server has, and takes away all that the level's set-up has made of it. */
    Database.World join(Database database) {
        server.origins.nameMounts();
        Map<String, LiveEntity> ofSetUp = server.origins.ofSetUp();
        ofSetUp.forEach((origin, root) -> server.trees.setOrigin(root.id, origin));
        server.follow();
        Changes standing = server.journal.publish();
        Map<String, Mail> newcomers = new LinkedHashMap<>();
        ofSetUp.forEach((origin, root) -> {
            LogEntry tree = standing.trees.remove(root.id);
            if (tree != null && !tree.isTombstone()) {
                newcomers.put(origin, Mail.of(shardOf(tree), new Mail.Cargo("", true, List.of(tree)), ""));
            }
        });
        // The founder's trees go in with its groups, since each may hold handles of the other.
        Map<String, Long> roots = new HashMap<>();
        newcomers.forEach((origin, mail) -> roots.put(origin, mail.entity()));
        if (database.world() == null
                && database.found(snapshot(standing, roots, List.copyOf(newcomers.values())), false)) {
            Log.info("stored the level's content in the database");
        }
        Database.World shared = requireNonNull(database.world());
        check(shared);
        ofSetUp.forEach(server.origins::makeWay);
        // The script's handles must lead to the trees that count, even on a server where those never stand.
        database.introduce(newcomers).forEach((origin, root) -> {
            if (root != 0) {
                server.origins.arriving(origin, root);
            }
        });
        takeShape(shared, database.states());
        return shared;
    }

    /** Puts a server's save in the database. Returns false if that has a world and {@code replaces} is not set, or a server is running. */
    public boolean fromSave(Path file, Streaming streaming, Database database, boolean replaces) {
        List<StoredStamp> ofLevel = content.world().stamps.baked();
        ServerData data = ServerSave.restore(file, streaming, server);
        if (!content.world().stamps.baked().equals(ofLevel) && hasChangedStamps(file)) {
            throw new InputException(
                    file + " has stamps that the game has added, changed or removed, and a database keeps none:"
                            + " restore the save, bake it, and serve that world");
        }
        server.follow();
        Changes standing = server.journal.publish();
        standing.avatars.putAll(data.avatars());
        List<Mail> tells = data.tells().stream()
                .map(tell -> {
                    GroupFinder.Found found = content.world().has(tell.entity())
                            ? null
                            : content.mover().find(tell.entity());
                    return Mail.of(
                            found == null ? null : grid().of(CellAddress.of(found.cell())),
                            tell.entity(),
                            new Mail.Note(tell.name(), tell.content()),
                            "");
                })
                .toList();
        Map<String, Long> origins = new HashMap<>();
        standing.trees.values().stream()
                .filter(tree -> !tree.isTombstone())
                .forEach(tree -> origins.put(TreeNotes.of(tree).origin(), tree.rootId()));
        origins.keySet().retainAll(data.origins());
        data.origins().forEach(origin -> origins.putIfAbsent(origin, 0L));
        return database.found(snapshot(standing, origins, tells), replaces);
    }

    /** Writes the database's world as a server's save, with all that is on its way between shards. */
    public void toSave(Database.Snapshot snapshot, Path file) {
        checkRelease(snapshot.world(), "Convert it with the release that its servers ran");
        server.follow();
        server.journal.publish();
        takeShape(snapshot.world(), snapshot.content().states());
        content.world().ids.reserveBelow(snapshot.nextId());
        content.spatialParts().offer(snapshot.content().parts());
        Changes all = new Changes();
        snapshot.content().cells().forEach(cell -> all.cells.put(cell.cell(), cell.overlay()));
        snapshot.content().trees().forEach(tree -> all.trees.put(tree.entry().rootId(), tree.entry()));
        List<Tells.Tell> tells = new ArrayList<>();
        for (Mail mail : snapshot.mail()) {
            if (mail.isTell()) {
                tells.add(new Tells.Tell(
                        mail.entity(), mail.note().name(), mail.note().content()));
                continue;
            }
            Mail.Cargo cargo = mail.cargo();
            for (LogEntry entry : cargo.entries()) {
                if (entry.rootId() == mail.entity() && !cargo.layer().isEmpty()) {
                    all.cell(content.mover().addressOf(cargo.layer(), entry.rootTransform()))
                            .put(entry);
                } else {
                    all.trees.put(entry.rootId(), entry);
                }
            }
        }
        server.avatars.makeLayer();
        all.cells.keySet().forEach(cell -> content.manifest().layer(cell.layer(), cell.storey()));
        ServerSave.write(
                file,
                content.checkpoints().first(),
                all.cells,
                all.trees.values(),
                new ServerData(snapshot.content().avatars(), snapshot.origins().keySet(), tells));
    }

    private static boolean hasChangedStamps(Path save) {
        try (ContentFile file = new ContentFile(save, FileKind.SAVE)) {
            return SavedStamps.decode(file.section(Section.STAMPS)).hasChanges();
        }
    }

    private ShardGrid grid() {
        return new ShardGrid(
                content.configuration().config().shardSize(),
                content.manifest().grid(),
                content.configuration().rules());
    }

    private CellKey shardOf(LogEntry tree) {
        return grid().at(tree.rootTransform().x(), tree.rootTransform().z());
    }

    /** All that is stored, with the changes of what stands. */
    private Database.Snapshot snapshot(Changes standing, Map<String, Long> origins, List<Mail> mail) {
        Changes all = new Changes();
        Map<CellAddress, Future<Overlay>> reads = new LinkedHashMap<>();
        content.overlays()
                .changedCells()
                .forEach(cell -> reads.put(cell, content.overlays().read(cell)));
        reads.forEach((cell, read) -> all.cells.put(cell, Archive.await(read)));
        all.add(standing);
        Long2ObjectMap<CellKey> shards = new Long2ObjectOpenHashMap<>();
        all.trees.values().stream()
                .filter(tree -> !tree.isTombstone())
                .forEach(tree -> shards.put(tree.rootId(), shardOf(tree)));
        List<WorldShape.OfLayer> layers = content.shape().layers();
        Map<String, LayerState> states = layers.stream()
                .filter(layer -> layer.state() != content.shape().bakedState(layer.name()))
                .collect(Collectors.toMap(WorldShape.OfLayer::name, WorldShape.OfLayer::state));
        byte[] secret = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(secret);
        return new Database.Snapshot(
                new Database.World(
                        content.shape().contentHash(),
                        grid().size(),
                        new ToClient.Shape(content.manifest().grid(), layers),
                        new Blob(secret),
                        content.clock().now()),
                RowMaker.of(content, grid()).content(all, shards, states, mail),
                mail,
                origins,
                content.world().ids.take(0));
    }

    private void checkRelease(Database.World shared, String advice) {
        String own = content.shape().contentHash();
        if (!shared.contentHash().equals(own)) {
            throw new InputException("the database was made with " + describe(shared.contentHash())
                    + ", and this level has " + describe(own) + ". " + advice);
        }
    }

    private void check(Database.World shared) {
        checkRelease(
                shared,
                "To roll out a patch, run vicinity shards with --to-save on the old release, and then with --from-save on this one");
        String advice = ". To go on with its content, convert it to a save and back with vicinity shards";
        if (shared.shardSize() != grid().size()) {
            throw new InputException("the database has a shardSize of " + shared.shardSize() + ", and this server has "
                    + grid().size() + advice);
        }
        if (!shared.shape().grid().equals(content.manifest().grid())) {
            throw new InputException("the database has " + shared.shape().grid().describe() + ", and this server has "
                    + content.manifest().grid().describe() + ", or they wrap differently" + advice);
        }
    }

    /** Takes away all that differs from the world file, and takes the database's layers and clock. */
    private void takeShape(Database.World shared, Map<String, LayerState> states) {
        for (LogEntry tree : List.copyOf(server.journal.allTrees())) {
            Optional.ofNullable(content.world().built(tree.rootId())).ifPresent(server.trees::takeOut);
        }
        content
                .overlays()
                .cells(
                        layer -> Squares.ALL,
                        cell -> cell.isWanted() || cell.standing().count() > 0)
                .stream()
                .map(content.overlays()::find)
                .filter(Objects::nonNull)
                .forEach(content.mover()::releaseAll);
        server.journal.publish();
        content.overlays().changedCells().stream()
                .map(cell -> content.overlays().rewrite(cell, Overlay.ofAll(false)))
                .toList()
                .forEach(Rewrite::finish);
        try {
            content.shape().adopt(shared.shape().grid(), shared.shape().layers());
        } catch (InputException e) {
            throw new InputException("the database's world does not fit this level: " + e.getMessage());
        }
        states.forEach(content.configuration()::setState);
        if (content.configuration().layerNames().contains(Avatars.LAYER)) {
            server.avatars.makeLayer();
        }
        content.clock().set(shared.clock());
    }

    private static String describe(String contentHash) {
        return contentHash.isEmpty() ? "no world file" : "the world " + contentHash;
    }
}
