package dev.vicinity.network.internal.server;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.network.internal.journal.Journal;
import dev.vicinity.network.internal.peer.Allowance;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.tree.Trees;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes in connections, admits their players, and drops them. */
public final class Door {

    private final SharedContent content;
    private final Trees trees;
    private final Journal journal;
    private final Avatars avatars;
    private final Game game;
    private final Server.Settings settings;
    private final Consumer<Visitor> welcome;
    private final Consumer<Visitor> forget;
    private final Queue<Visitor> arrivals = new ConcurrentLinkedQueue<>();
    private final AtomicInteger arrivalsHeld = new AtomicInteger();
    private final Set<Visitor> visitors = new LinkedHashSet<>();
    private final Allowance newPlayers;

    /** Two logs, so that strangers cannot crowd out the lines about players. */
    private final DoorLog ofStrangers;

    private final DoorLog ofPlayers;

    Door(
            SharedContent content,
            Trees trees,
            Journal journal,
            Avatars avatars,
            Game game,
            Server.Settings settings,
            Consumer<Visitor> welcome,
            Consumer<Visitor> forget) {
        this.content = content;
        this.trees = trees;
        this.journal = journal;
        this.avatars = avatars;
        this.game = game;
        this.settings = settings;
        this.welcome = welcome;
        this.forget = forget;
        double size = Math.max(1, settings.mostPlayers() / 256.0);
        newPlayers = new Allowance(size * Protocol.NEW_PLAYERS_A_SECOND, size * Protocol.NEW_PLAYERS_AT_ONCE);
        ofStrangers = new DoorLog(settings.clock(), 1, 100);
        ofPlayers = new DoorLog(settings.clock(), size * 5, size * 2000);
    }

    /** A copy, oldest first. */
    public List<Visitor> visitors() {
        return List.copyOf(visitors);
    }

    /** Any thread may call it. */
    Transport.Receiver accept(Transport.Connection connection) {
        Visitor visitor = new Visitor(connection);
        if (arrivalsHeld.incrementAndGet() > Protocol.STRANGERS) {
            arrivalsHeld.decrementAndGet();
            visitor.close(new ToClient.Bye("the server is taking too many connections"));
        } else {
            arrivals.add(visitor);
        }
        return visitor.inbox;
    }

    void takeArrivals() {
        if (!arrivals.isEmpty()) {
            for (Visitor visitor = arrivals.poll(); visitor != null; visitor = arrivals.poll()) {
                arrivalsHeld.decrementAndGet();
                visitors.add(visitor);
            }
            List<Visitor> strangers =
                    visitors.stream().filter(visitor -> !visitor.isWelcome()).toList();
            strangers
                    .subList(0, Math.max(0, strangers.size() - Protocol.STRANGERS))
                    .forEach(oldest -> drop(oldest, "the server is taking too many connections"));
        }
    }

    /** Refuses a client of another world, naming both hashes. */
    void check(ToServer.Hello hello) {
        String own = content.shape().contentHash();
        if (!hello.contentHash().equals(own)) {
            throw new InputException("the client has " + describeWorld(hello.contentHash()) + ", and the server has "
                    + describeWorld(own));
        }
        Protocol.checkName(hello.name());
        if (hello.token().length() > Protocol.TOKEN_CHARACTERS) {
            throw new InputException("a token may have at most " + Protocol.TOKEN_CHARACTERS + " characters");
        }
    }

    /** Asks the game whether a player may join. {@code stored} is the avatar from the last time. */
    public void admit(Visitor visitor, GroupFinder.@Nullable Found stored) {
        if (avatars.players().size() >= settings.mostPlayers()) {
            refuse(visitor, "the server is full, with " + settings.mostPlayers() + " players");
            return;
        }
        if (stored == null && !newPlayers.isOpen(settings.clock().getAsDouble())) {
            refuse(visitor, "the server is taking too many new players: try again later");
            return;
        }
        long earlier = stored == null ? 0 : stored.group().entry().rootId();
        visitor.identify(earlier, 0);
        Game.Answer[] answer = {new Game.Answer(0, "")};
        if (stored == null) {
            answer[0] = game.admit(visitor);
        } else {
            content.mover().edit(stored, root -> answer[0] = game.admit(visitor));
        }
        if (answer[0].avatar() == 0) {
            refuse(visitor, answer[0].refusal());
            return;
        }
        LiveEntity avatar = visitor.stage() == Visitor.Stage.GONE ? null : stand(answer[0].avatar(), earlier);
        if (avatar == null) {
            ofStrangers.warn("onJoin must return a standing entity that is no other player's avatar, but for "
                    + Values.describe(visitor.name()) + " it did not");
            refuse(visitor, "the server has no avatar for you");
            return;
        }
        if (earlier != 0 && earlier != avatar.id) {
            destroy(earlier);
        }
        newPlayers.spend(stored == null ? 1 : 0);
        seat(visitor, avatar);
    }

    /** Lets in one whom another server has admitted. An earlier connection of that session ends. */
    public void admitGuest(Visitor visitor) {
        visitors().stream()
                .filter(other -> other != visitor && other.isWelcome() && other.session() == visitor.session())
                .forEach(earlier -> {
                    LiveEntity avatar = earlier.stage() == Visitor.Stage.HOME ? avatars.standing(earlier) : null;
                    avatars.unseat(earlier);
                    close(earlier, new ToClient.Bye("it has connected again"));
                    if (avatar != null) {
                        avatars.seat(visitor, avatar);
                    }
                });
        if (visitor.stage() != Visitor.Stage.HOME) {
            visitor.enter(Visitor.Stage.GUEST);
        }
        welcome.accept(visitor);
    }

    /** Refuses a player whose name is in play here. Returns whether it did. */
    public boolean refuseIfPlaying(Visitor visitor) {
        boolean isPlaying =
                avatars.players().stream().anyMatch(player -> player.name().equals(visitor.name()));
        if (isPlaying) {
            refuse(visitor, "a player named " + Values.describe(visitor.name()) + " is in the world already");
        }
        return isPlaying;
    }

    public void refuse(Visitor visitor, String reason) {
        ofStrangers.info("refused " + describe(visitor) + ": " + reason);
        close(visitor, new ToClient.Bye(reason));
    }

    /** Ends a connection for a reason that it is told, and its player's time if the avatar is here. */
    public void drop(Visitor visitor, String reason) {
        if (visitor.stage() != Visitor.Stage.GONE) {
            (visitor.isWelcome() ? ofPlayers : ofStrangers).info("dropped " + describe(visitor) + ": " + reason);
            end(visitor, reason, new ToClient.Bye(reason));
        }
    }

    /** The same for a server that stops, with no other to go to. */
    public void stop(Visitor visitor) {
        end(visitor, "the server has stopped", new ToClient.Bye("the server has stopped"));
    }

    /** The same for one that has closed, or has said that it is leaving. */
    void lose(Visitor visitor, String reason) {
        if (visitor.stage() == Visitor.Stage.HOME) {
            ofPlayers.info(describe(visitor) + " has left");
        }
        end(visitor, reason, null);
    }

    /** Ends a connection, and leaves its player's avatar as it is. */
    public void close(Visitor visitor, @Nullable ToClient last) {
        if (visitors.remove(visitor)) {
            visitor.close(last);
            forget.accept(visitor);
        }
    }

    private void end(Visitor visitor, String reason, @Nullable ToClient last) {
        close(visitor, last);
        avatars.leave(visitor, reason);
    }

    /** Null if the entity cannot be the player's avatar. */
    private @Nullable LiveEntity stand(long id, long earlier) {
        LiveEntity entity = content.world().get(id);
        if (entity == null && id == earlier) {
            GroupFinder.Found stored = content.mover().find(id);
            return stored == null ? null : avatars.stand(stored);
        }
        if (entity == null || entity.isDormant() || entity.isInProxy() || trees.seatOf(id) != null) {
            return null;
        }
        if (id == earlier) {
            trees.adopt(entity);
        } else if (Group.rootedAt(entity) != null) {
            content.mover().free(entity);
        }
        return entity;
    }

    private void seat(Visitor visitor, LiveEntity avatar) {
        TreeNotes.Seat last = trees.seatOf(avatar.id);
        visitor.identify(avatar.id, avatars.draw());
        trees.setSeat(
                avatar.id,
                new TreeNotes.Seat(visitor.name(), visitor.session(), 0, true, last != null && last.hasLentSource()));
        avatar.setFromStore(false);
        content.world().setReplicated(avatar, true);
        journal.unpublished().avatars.put(visitor.name(), avatar.id);
        avatars.seat(visitor, avatar);
        welcome.accept(visitor);
        ofPlayers.info(describe(visitor) + " has joined");
        content.world().hooks.start(avatar);
    }

    private void destroy(long avatar) {
        GroupFinder.Found stored =
                content.world().has(avatar) ? null : content.mover().find(avatar);
        if (stored != null && stored.group().entry().rootId() == avatar) {
            content.mover().edit(stored, content.world()::destroy);
        }
    }

    private static String describe(Visitor visitor) {
        return visitor.name().isEmpty()
                ? visitor.address()
                : Values.describe(visitor.name()) + " at " + visitor.address();
    }

    private static String describeWorld(String hash) {
        return hash.isEmpty()
                ? "no world file open"
                : hash.matches("[0-9a-f]{64}") ? "the world " + hash : "an unknown world";
    }
}
