package dev.vicinity.network.internal.mirror;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.network.internal.tree.Origins;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The client's own avatar, which takes over its {@code Player} and is moved here. */
public final class OwnAvatar {
    private static final String PLAYER = "Player";

    private final SharedContent content;
    private final Origins origins;
    private long id;

    /** The entity whose place it is to take when it arrives; 0 for none. */
    private long predecessor;

    private boolean mustBePlaced;

    /** Whether it streams by the source that the server has given it, since the client has none. */
    private boolean usesServersSource;

    public OwnAvatar(SharedContent content, Origins origins) {
        this.content = content;
        this.origins = origins;
    }

    /** 0 until a server has named it. */
    public long id() {
        return id;
    }

    public @Nullable LiveEntity entity() {
        return content.world().built(id);
    }

    /** Whether a tree has the {@code Player} in it, which is this client's though a script has marked it replicated. */
    public boolean isToTakeOver(LiveEntity root) {
        long player = content.world().firstNamed(PLAYER);
        return root.anyInTree(entity -> entity.id == player);
    }

    public void identify(long avatar) {
        if (avatar != id) {
            predecessor = content.world().has(id) ? id : content.world().firstNamed(PLAYER);
            predecessor = predecessor == id || predecessor < Protocol.FIRST_SERVER_ID ? predecessor : 0;
            usesServersSource |= id == 0 && content.sources().all().isEmpty();
            id = avatar;
        }
    }

    /** The next time that it is brought up to date, it goes where the server has it. */
    public void place() {
        mustBePlaced = true;
    }

    public boolean isToBePlaced() {
        return mustBePlaced;
    }

    boolean takePlacement() {
        boolean must = mustBePlaced;
        mustBePlaced = false;
        return must;
    }

    boolean usesServersSource() {
        return usesServersSource;
    }

    /** Takes its predecessor away. Returns the avatar's record with what only that had, and leaves its children in a map with their places. */
    EntityRecord takeOver(EntityRecord avatar, Map<LiveEntity, Transform> children) {
        World world = content.world();
        LiveEntity player = predecessor == 0 ? null : world.get(predecessor);
        predecessor = 0;
        if (player != null) {
            world.hooks.stop(player, entity -> entity == player, StopReason.RELEASED);
        }
        if (player == null || player.isGone()) {
            return avatar;
        }
        world.collect(player);
        player.children().stream()
                .filter(child -> child.id < Protocol.FIRST_SERVER_ID)
                .forEach(child -> children.put(child, child.transform()));
        content.mover().remove(player, null, children::containsKey);
        origins.replace(player.id, id);
        content.successors().keepName(PLAYER, id);
        return new EntityRecord(
                avatar.name(),
                avatar.transform(),
                over(player.components(), avatar.components()),
                over(player.attributes(), avatar.attributes()),
                avatar.children());
    }

    private static Table over(Table own, Table servers) {
        Table both = own;
        for (int i = 0; i < servers.size(); i++) {
            both = both.with(servers.keyAt(i), servers.valueAt(i));
        }
        return both;
    }
}
