package dev.vicinity.network.internal.server;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.network.internal.journal.Journal;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.tree.Trees;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Side;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The avatars of a server's players. One whose player is away is a group of a layer that never stands. */
public final class Avatars {
    public static final String LAYER = Layer.AVATARS;

    /** What a client and the server last agreed on of an avatar. */
    private static final class Control {
        final long stay;
        long epoch;
        Transform place;
        long parent;

        /** Where its parent is in the world, if that does not travel. */
        @Nullable
        Transform mount;

        /** Whether the client is to be told in this tick where its avatar is. */
        boolean mustPlace;

        boolean mustGreet = true;

        /** The radii that its lent source was last given here. */
        @Nullable
        Radii lent;

        Control(long stay, LiveEntity avatar, @Nullable Transform mount) {
            this.mount = mount;
            this.stay = stay;
            this.epoch = stay;
            this.place = avatar.transform();
            this.parent = parentOf(avatar);
        }
    }

    private final SharedContent content;
    private final Trees trees;
    private final Journal journal;
    private final Game game;
    private final RandomGenerator random;
    private final Map<Visitor, Control> controls = new LinkedHashMap<>();

    Avatars(SharedContent content, Trees trees, Journal journal, Game game, RandomGenerator random) {
        this.content = content;
        this.trees = trees;
        this.journal = journal;
        this.game = game;
        this.random = random;
    }

    /** A copy of those whose avatars are here, in the order in which they came. */
    public List<Visitor> players() {
        return List.copyOf(controls.keySet());
    }

    public @Nullable Visitor playerOf(long avatar) {
        return controls.keySet().stream()
                .filter(visitor -> visitor.avatar() == avatar)
                .findFirst()
                .orElse(null);
    }

    /** A number that is as good as never drawn twice, and that a double holds. */
    long draw() {
        return random.nextLong(1, 1L << 48);
    }

    public void makeLayer() {
        if (content.configuration().rule(LAYER).side() == null
                || content.configuration().rule(LAYER).enabled()) {
            content.configuration()
                    .setLayer(LAYER, new LayerSettings().enabled(false).side(Side.SERVER));
        }
    }

    /** The avatar with an id, if it is put away here. It waits for the store. */
    public GroupFinder.@Nullable Found stored(long id) {
        GroupFinder.Found found =
                content.world().has(id) ? null : content.mover().find(id);
        boolean isHere = found != null
                && found.group().entry().rootId() == id
                && content.manifest().isOpen(found.cell());
        return isHere ? found : null;
    }

    /** Files an avatar that does not stand. */
    public void store(LogEntry avatar) {
        makeLayer();
        content.mover().store(avatar, LAYER);
    }

    /** Takes a standing avatar away into the store. Other players who ride on it are set down. */
    public void putAway(LiveEntity avatar) {
        trees.ridersOf(avatar).forEach(content.mover()::free);
        content.mover().free(avatar);
        trees.takeOut(avatar).forEach(this::store);
    }

    /** Makes a stored avatar stand, unstarted, and its vehicle too if that is here. */
    public LiveEntity stand(GroupFinder.Found stored) {
        standVehicle(TreeNotes.of(stored.group().entry()));
        LiveEntity avatar = content.mover().stand(stored).root;
        trees.adopt(avatar);
        return avatar;
    }

    /** Makes the group stand that a tree rides in, if it is stored here. */
    public void standVehicle(TreeNotes rider) {
        GroupFinder.Found vehicle = rider.parent() == 0 || content.world().has(rider.parent())
                ? null
                : content.mover().find(rider.parent());
        if (vehicle != null
                && !vehicle.cell().layer().name.equals(LAYER)
                && content.manifest().isOpen(vehicle.cell())) {
            content.world().hooks.start(content.mover().stand(vehicle).root);
        }
    }

    /** Has a visitor's client move a standing avatar from now on. */
    public void seat(Visitor visitor, LiveEntity avatar) {
        controls.put(visitor, new Control(draw(), avatar, placeOfMount(avatar)));
        visitor.enter(Visitor.Stage.HOME);
        journal.mark(avatar);
    }

    /** The visitor's avatar has gone to another server, or is about to. */
    public void unseat(Visitor visitor) {
        if (controls.remove(visitor) != null) {
            visitor.enter(Visitor.Stage.GUEST);
            visitor.send(new ToClient.Away());
        }
    }

    /** Has a visitor told again that its avatar is here. */
    public void greetAgain(Visitor visitor) {
        Control control = controls.get(visitor);
        if (control != null) {
            control.mustGreet = true;
        }
    }

    /** Ends a player's time, and keeps the avatar for the next. */
    void leave(Visitor visitor, String reason) {
        if (controls.remove(visitor) != null) {
            game.left(visitor, reason);
            LiveEntity avatar = standing(visitor);
            if (avatar != null) {
                changeSeat(avatar, TreeNotes.Seat::ended);
                putAway(avatar);
            }
        }
    }

    void move(Visitor visitor, ToServer.Move move) {
        if (move.avatar() != visitor.avatar()) {
            throw new InputException("it tried to move entity " + move.avatar() + ", which is not its avatar");
        }
        content.sources().checkReachable(move.place().position());
        Quaterniond turn =
                Transform.IDENTITY.withRotation(move.place().rotation()).rotation();
        Control control = controls.get(visitor);
        LiveEntity avatar = standing(visitor);
        if (control == null || avatar == null || move.epoch() != control.epoch || isMovedByTheGame(avatar, control)) {
            return;
        }
        changeSeat(avatar, seat -> seat.placed(false));
        Vector3d asked = move.place().position();
        Transform now = control.mount == null ? avatar.transform() : avatar.worldTransform();
        Vector3dc allowed = asked.equals(now.position()) ? asked : game.allowMove(visitor, asked);
        if (!avatar.isGone() && !isMovedByTheGame(avatar, control)) {
            Transform turned = now.withRotation(turn);
            control.place = underParent(avatar, control, turned, asked);
            content.world()
                    .setTransform(
                            avatar, underParent(avatar, control, turned, allowed == null ? now.position() : allowed));
        }
    }

    /** A client lacks its avatar's mount, and so gives places in the world. */
    private static Transform underParent(LiveEntity avatar, Control control, Transform turned, Vector3dc position) {
        Transform place = turned.withPosition(position.x(), position.y(), position.z());
        Transform own = avatar.transform();
        return control.mount == null ? place : place.relativeTo(control.mount).withScale(own.sx(), own.sy(), own.sz());
    }

    void hear(Visitor visitor, ToServer.Say message) {
        Control control = controls.get(visitor);
        LiveEntity avatar = standing(visitor);
        if (control != null && avatar != null && message.stay() == control.stay && message.number() > said(visitor)) {
            changeSeat(avatar, seat -> seat.having(message.number()));
            game.hear(visitor, message.name(), message.content());
        }
    }

    /** The number of the last of a player's messages that was heard; 0 if the avatar is not here. */
    long said(Visitor visitor) {
        TreeNotes.Seat seat = controls.containsKey(visitor) ? trees.seatOf(visitor.avatar()) : null;
        return seat == null ? 0 : seat.said();
    }

    /** Notes what the game has done to the avatars. Returns the players whose avatars it has destroyed. */
    List<Visitor> review() {
        List<Visitor> bereft = new ArrayList<>(0);
        controls.forEach((visitor, control) -> {
            LiveEntity avatar = standing(visitor);
            avatar = avatar != null ? avatar : standRestored(visitor, control);
            if (avatar == null) {
                bereft.add(visitor);
                return;
            }
            if (!avatar.isReplicated()) {
                content.world().setReplicated(avatar, true);
            }
            lendSource(visitor, avatar, control);
            if (isMovedByTheGame(avatar, control)) {
                control.place = avatar.transform();
                control.parent = parentOf(avatar);
                control.mount = placeOfMount(avatar);
                control.epoch++;
                control.mustPlace = true;
                changeSeat(avatar, seat -> seat.placed(true));
            }
        });
        return bereft;
    }

    /** Whether a client is to be sent its avatar in this tick, even if that has only moved. */
    boolean mustSend(Visitor visitor) {
        Control control = controls.get(visitor);
        return control != null && (control.mustPlace || control.mustGreet || control.parent != 0);
    }

    /** After the avatar itself has been sent. */
    void serve(Visitor visitor) {
        Control control = controls.get(visitor);
        TreeNotes.Seat seat = trees.seatOf(visitor.avatar());
        if (control == null || seat == null) {
            return;
        }
        if (control.mustGreet) {
            visitor.send(new ToClient.Home(visitor.avatar(), control.stay, control.epoch, seat.said(), seat.placed()));
        } else if (control.mustPlace) {
            visitor.send(new ToClient.Placed(control.epoch));
        }
        control.mustGreet = false;
        control.mustPlace = false;
    }

    /** Null unless the visitor's avatar stands here. */
    @Nullable
    LiveEntity standing(Visitor visitor) {
        return trees.seatOf(visitor.avatar()) == null ? null : content.world().built(visitor.avatar());
    }

    /** A save that the game has restored may hold an avatar from a time when its player was away. */
    private @Nullable LiveEntity standRestored(Visitor visitor, Control control) {
        GroupFinder.Found stored = stored(visitor.avatar());
        if (stored == null) {
            return null;
        }
        LiveEntity avatar = stand(stored);
        TreeNotes.Seat last = trees.seatOf(avatar.id);
        trees.setSeat(
                avatar.id,
                new TreeNotes.Seat(visitor.name(), visitor.session(), 0, true, last != null && last.hasLentSource()));
        control.lent = null;
        content.world().hooks.start(avatar);
        return standing(visitor);
    }

    /** An avatar to which the game has given no source gets one, with the radii of its client's until the game gives it others. */
    private void lendSource(Visitor visitor, LiveEntity avatar, Control control) {
        Table fields = avatar.fields(Builtin.SOURCE);
        if (fields == null) {
            content.world().components.put(avatar, Builtin.SOURCE, Table.EMPTY);
            control.lent = Builtin.radii(Table.EMPTY);
            changeSeat(avatar, seat -> seat.lent(true));
        } else if (control.lent != null && !control.lent.equals(Builtin.radii(fields))) {
            changeSeat(avatar, seat -> seat.lent(false));
        } else if (requireNonNull(trees.seatOf(avatar.id)).hasLentSource()) {
            for (ToServer.Eye eye : visitor.eyes()) {
                if (eye.isOnAvatar()) {
                    control.lent = new Radii(eye.load(), eye.unload());
                    if (!control.lent.equals(Builtin.radii(fields))) {
                        content.world()
                                .components
                                .put(
                                        avatar,
                                        Builtin.SOURCE,
                                        fields.with("loadRadius", eye.load()).with("unloadRadius", eye.unload()));
                    }
                    return;
                }
            }
        }
    }

    private void changeSeat(LiveEntity avatar, UnaryOperator<TreeNotes.Seat> change) {
        TreeNotes.Seat seat = requireNonNull(trees.seatOf(avatar.id));
        TreeNotes.Seat changed = change.apply(seat);
        if (!changed.equals(seat)) {
            trees.setSeat(avatar.id, changed);
            journal.mark(avatar);
        }
    }

    private boolean isMovedByTheGame(LiveEntity avatar, Control control) {
        return !avatar.transform().equals(control.place)
                || parentOf(avatar) != control.parent
                || !Objects.equals(placeOfMount(avatar), control.mount);
    }

    private @Nullable Transform placeOfMount(LiveEntity avatar) {
        return trees.isMounted(avatar) ? requireNonNull(avatar.parent()).worldTransform() : null;
    }

    private static long parentOf(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        return parent == null ? 0 : parent.id;
    }
}
