package dev.vicinity.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Entity;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.network.Session.Run;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.record.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;

/** Holds a client that has come to rest against its server. Both stream by {@link #LOAD} and {@link #UNLOAD}. */
record ServersView(Run server, Run client, double period, Set<String> always) {
    static final double LOAD = 100;
    static final double UNLOAD = 140;

    private record Kernel(World world) {}

    /** Returns how many entities it has compared. */
    int check() {
        Vector3d eye = client.net.avatar().worldPosition();
        for (Entity entity : server.world.entities().findAll("*")) {
            Entity top = topOf(entity);
            if (top != null && (always.contains(entity.name()) || distance(top.worldPosition(), eye) < LOAD - 1)) {
                assertThat(client.world.entities().byId(entity.id()).exists())
                        .as(() -> describe(entity) + " under " + describe(top) + " stands for "
                                + client.net.avatar().name() + ". "
                                + client.streaming.explain(entity.id()).text())
                        .isTrue();
            }
        }
        int compared = 0;
        for (Entity copy : client.world.entities().findAll("*")) {
            if (copy.isProxy()) {
                continue;
            }
            if (copy.id() >= Protocol.FIRST_SERVER_ID) {
                Entity original = server.world.entities().byId(copy.id());
                try {
                    server.streaming.edit(original, entity -> compare(entity, copy, eye));
                } catch (IllegalStateException | InputException e) {
                    throw new AssertionError(describe(copy) + " is on the client alone", e);
                }
                compared++;
            } else {
                assertThat(copy.name()).as("what the client has made").startsWith("own");
            }
        }
        return compared;
    }

    private void compare(Entity original, Entity copy, Vector3d eye) {
        Entity top = topOf(original);
        assertThat(top).as("%s travels", describe(original)).isNotNull();
        assertThat(facts(copy)).as(describe(original)).isEqualTo(facts(original));
        Vector3d at = original.worldPosition();
        assertThat(distance(copy.worldPosition(), at) + Math.abs(copy.worldPosition().y - at.y))
                .as("how far %s is off", describe(original))
                .isLessThan(1e-6);
        Entity parent = original.parent();
        boolean hasParentHere =
                parent != null && client.world.entities().byId(parent.id()).exists();
        assertThat(copy.parent() == null ? 0 : copy.parent().id())
                .as("the parent of %s", describe(original))
                .isEqualTo(hasParentHere ? parent.id() : 0);
        if (live(top).owner == null && !live(top).anyInTree(member -> always.contains(member.name()))) {
            assertThat(distance(top.worldPosition(), eye))
                    .as("how far away %s is", describe(top))
                    .isLessThan(UNLOAD + 1e-6);
        }
    }

    private static List<Object> facts(Entity entity) {
        return Arrays.asList(
                entity.name(),
                entity.key(),
                entity.isReplicated(),
                entity.attributes(),
                entity.componentSnapshot().with("StreamingSource", null));
    }

    /** The entity by whose place one travels; null if it is the server's alone. */
    private Entity topOf(Entity entity) {
        Entity top = null;
        for (Entity each = entity; each != null; each = each.parent()) {
            LiveEntity live = live(each);
            if (live.isSource()) {
                return each;
            }
            top = live.isReplicated() || live.isFromStore() || live.owner != null ? each : top;
        }
        return top;
    }

    private LiveEntity live(Entity entity) {
        return server.world
                .module(Kernel.class, host -> new Kernel(host.entities()))
                .world
                .require(entity.id());
    }

    private double distance(Vector3d one, Vector3d other) {
        return period == 0
                ? Math.hypot(one.x - other.x, one.z - other.z)
                : Math.hypot(Math.IEEEremainder(one.x - other.x, period), Math.IEEEremainder(one.z - other.z, period));
    }

    private static String describe(Entity entity) {
        return entity.name() + " (" + entity.id() + ")";
    }
}
