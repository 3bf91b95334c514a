package dev.vicinity.simulation;

import dev.vicinity.Streaming;
import dev.vicinity.info.Baked;
import dev.vicinity.record.InputException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A game's bakes, saves and restores. Files are also read by a run on the side, in which all of them must be as expected. */
final class FilePlay {
    private static final int SLOTS = 2;

    private final Game game;

    /** Starts a run on the side, has the argument prepare it, checks all that is in it, and returns its ids by tag. */
    private final Function<Runnable, Map<String, Long>> audit;

    private final SavedGame[] slots = new SavedGame[SLOTS];
    private int files;

    FilePlay(Game game, Function<Runnable, Map<String, Long>> audit) {
        this.game = game;
        this.audit = audit;
    }

    void act() {
        int choice = game.random.nextInt(12);
        if (choice == 0 && game.has(Feature.WORLD_FILE)) {
            bakeAndOpen();
        } else if (choice == 1 && game.world != null && game.oneIn(2)) {
            startAnotherWorld();
        } else if (choice == 2 && game.world != null && game.has(Feature.PATCHES)) {
            patchAndOpen();
        } else if (choice <= 6 && game.has(Feature.SAVES)) {
            save();
        } else {
            restore();
        }
    }

    void bakeAndOpen() {
        Path file = game.folder.resolve(files++ + ".world");
        List<Thing> withOutsideFriends = game.expected.where(thing -> thing.isInGroup()
                && thing.friend != null
                && (game.expected.get(thing.friend) == null
                        || !game.expected.get(thing.friend).isInGroup()));
        game.did("bake " + file.getFileName());
        if (withOutsideFriends.stream().anyMatch(thing -> thing.handle == null)) {
            return;
        }
        // Time passes in the run that makes a patch, and the model has no merge for timers that rang there, or agents
        // that walked.
        if (game.has(Feature.PATCHES) && !(Alarms.cancelAll(game) && Couriers.stopAll(game))) {
            return;
        }
        for (Thing thing : withOutsideFriends) {
            streaming().edit(thing.handle, entity -> {
                Ties.set(game, entity, null);
                thing.friend = null;
            });
        }
        Baked baked = streaming().bake(file);
        Expected content = game.expected.copy(Thing::isInGroup);
        Check.count(baked.entities(), content.all().size(), "the number of baked entities");
        for (Thing thing : content.all()) {
            thing.fromStore = true;
            thing.replicated = false;
        }
        open(new Game.WorldFile(file, Set.of(baked.contentHash()), content));
    }

    private void patchAndOpen() {
        Path file = game.folder.resolve(files++ + ".world");
        game.did("patch as " + file.getFileName());
        Map<String, Long> ids = audit.apply(() -> {});
        Set<String> alike = new HashSet<>(game.world.alike());
        var unused = audit.apply(() -> {
            for (Thing thing : game.world.content().all()) {
                streaming()
                        .edit(
                                game.run.entities.byId(ids.get(thing.tag)),
                                entity -> entity.setAttribute("release", files));
            }
            alike.add(streaming().bake(file).contentHash());
        });
        dropAllFromTheStore();
        // The file has the side run's kinds of layer, and is refused if they are at odds with this run's.
        streaming().layers().forEach(layer -> streaming().setLayer(layer.name(), StreamingPlay.noKind()));
        open(new Game.WorldFile(file, alike, game.world.content()));
        restore();
    }

    private void open(Game.WorldFile world) {
        game.world = world;
        Map<String, Long> ids = audit.apply(() -> {});
        empty();
        new Script(game).addContent(0);
        for (Thing thing : game.expected.all()) {
            if (thing.isInGroup()) {
                thing.handle = game.run.entities.byId(ids.get(thing.tag));
            } else if (!thing.stands()) {
                // A loose entity has given its id up to the new world.
                thing.handle = null;
            }
        }
        new IdentityCheck(game, game.run, game.expected).meetWhatStands();
    }

    void restore() {
        SavedGame save = slots[game.random.nextInt(SLOTS)];
        if (save == null) {
            return;
        }
        game.did("restore " + save.path.getFileName());
        if (save.fits(game)) {
            save.restore(game);
            return;
        }
        if (streaming().inspect(save.path).fits()) {
            // The game has baked its own changes since, and the model has no merge for those.
            return;
        }
        try {
            streaming().restore(save.path);
        } catch (InputException refused) {
            game.did("  refused");
            return;
        }
        throw new AssertionError("a save of another world was restored");
    }

    private void save() {
        int slot = game.random.nextInt(SLOTS);
        List<Thing> included =
                game.expected.where(thing -> thing == thing.top() && !thing.fromStore && game.random.nextBoolean());
        game.did("save slot" + slot + " with "
                + included.stream().map(thing -> thing.tag).toList());
        SavedGame save = new SavedGame(game, game.folder.resolve("slot" + slot), included);
        slots[slot] = save;
        if (game.oneIn(2)) {
            var unused = audit.apply(() -> save.restore(game));
        }
    }

    /** The next bake has nothing to do with the last, though it hands out the same ids. */
    private void startAnotherWorld() {
        game.did("close the world");
        dropAllFromTheStore();
        game.world = null;
        game.faults.stop();
        new Script(game).addContent(20);
    }

    private void dropAllFromTheStore() {
        StampPlay.removeAll(game);
        empty();
        for (Thing thing : game.expected.where(thing -> thing.fromStore)) {
            if (thing.stands()) {
                game.expected.where(each -> each.kind == Thing.Kind.PLAYER).forEach(this::setDown);
                thing.handle.destroy();
            } else if (game.expected.get(thing.tag) != null) {
                // A loose generated entity has a new id.
                thing.handle = null;
                new IdentityCheck(game, game.run, game.expected).meetWhatStands();
                thing.handle.destroy();
            }
            game.expected.destroy(thing);
        }
    }

    private void setDown(Thing rider) {
        rider.parent = null;
        rider.handle.setParent(null);
    }

    private void empty() {
        streaming().clear();
        streaming().close();
        game.expected.roots().forEach(game.expected::drop);
    }

    private Streaming streaming() {
        return game.run.streaming;
    }
}
