package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.joml.Vector3d;

/** Random things that a game does, each done to the world and to what is expected of it. */
final class Gameplay {
    static final List<String> LAYERS = List.of("a", "b");
    static final int SPAN = 160;

    final Expected expected = new Expected();
    final List<StreamingPoint> sources = new ArrayList<>();

    /** A damaged proxy is down until the budget has room to raise it again. */
    boolean damagedProxy;

    /** Whether what moves goes up and down too. */
    boolean rises;

    private final Rig rig;
    private final Streaming streaming;
    private final Random random;
    private int names;

    Gameplay(Rig rig, Random random) {
        this.rig = rig;
        this.streaming = rig.streaming;
        this.random = random;
    }

    void act() {
        noticeDetached();
        try {
            switch (random.nextInt(12)) {
                case 0, 1 -> add();
                case 2 -> spawn(null);
                case 3, 4 -> withAny(this::edit);
                case 5 -> changeStreaming();
                default -> withStanding(this::change);
            }
        } catch (StoreException unreadable) {
            // A call that needs the disk takes no effect while the disk fails.
        }
    }

    /** What may be done in the middle of a destruction or an edit without the expectation losing track. */
    void nudge(Entity entity) {
        Expected.Thing thing = expected.byId(entity.id());
        if (thing != null) {
            move(thing);
            mark(thing);
        }
    }

    void moveSources() {
        // Now and then all leave, so that an open world lets go of its manifest.
        boolean leave = random.nextInt(40) == 0;
        for (StreamingPoint source : sources) {
            source.setPosition(
                    leave
                            ? offset(5000)
                            : random.nextInt(12) == 0
                                    ? anywhere()
                                    : source.position().add(offset(14)));
        }
    }

    /** A group with a replicated entity is detached when its release comes, whenever that is. */
    void noticeDetached() {
        for (Expected.Thing thing : expected.things) {
            Expected.Thing top = thing.top();
            if (thing.replicated && top.layer != null && handle(top).exists() && streaming.locate(top.id) == null) {
                top.layer = null;
            }
        }
    }

    Entity handle(Expected.Thing thing) {
        return rig.entities.byId(thing.id);
    }

    Vector3d anywhere() {
        return offset(SPAN);
    }

    void add() {
        Filing filing = filing();
        EntityRecord record = record(anywhere(), 0);
        expect(record, streaming.add(List.of(record), filing).ids().get(0), null).layer = filing.layer();
    }

    private void spawn(Expected.Thing parent) {
        EntityRecord record = record(parent == null ? anywhere() : offset(5), 0);
        expect(
                record,
                rig.entities
                        .spawn(record, parent == null ? null : handle(parent), false)
                        .id(),
                parent);
    }

    private void change(Expected.Thing thing) {
        switch (random.nextInt(15)) {
            case 0 -> destroy(thing);
            case 1 -> spawn(thing);
            case 2 -> withStanding(parent -> reparent(thing, parent));
            case 3 -> reparent(thing, null);
            case 4, 5, 6 -> capture(thing);
            case 7 -> {
                assertThat(streaming.detach(List.of(handle(thing)))).isEqualTo(thing.layer == null ? 0 : 1);
                thing.layer = null;
            }
            case 8 -> {
                thing.replicated |= random.nextInt(4) == 0;
                handle(thing).setReplicated(thing.replicated);
            }
            case 9 -> {
                if (!handle(thing).removeComponent("StreamingSource") && random.nextInt(3) == 0) {
                    handle(thing).addComponent("StreamingSource", Table.of("enabled", false));
                }
            }
            case 10 -> handle(thing).spatial();
            case 11 -> handle(thing).component("Model").set("model", pick(Kit.MODELS));
            default -> nudge(handle(thing));
        }
    }

    private void edit(Expected.Thing thing) {
        int kind = random.nextInt(8);
        if (kind == 0) {
            boolean isRoot = thing.layer != null;
            assertThat(streaming.remove(thing.id)).isEqualTo(isRoot);
            if (isRoot) {
                expected.destroy(thing);
            }
            return;
        }
        List<Expected.Thing> standing = standing();
        streaming.edit(handle(thing), entity -> {
            switch (standing.isEmpty() ? 0 : kind) {
                case 1 -> destroy(thing);
                case 2 -> spawn(thing);
                case 3 -> reparent(thing, pick(standing));
                case 4 -> reparent(pick(standing), thing);
                default -> nudge(entity);
            }
        });
    }

    private void changeStreaming() {
        String layer = pick(LAYERS);
        String key = streaming.cellAt(anywhere(), layer);
        switch (random.nextInt(24)) {
            case 0 -> {
                streaming.clear(layer);
                expected.roots().stream()
                        .filter(root -> root.layer.equals(layer))
                        .forEach(expected::destroy);
            }
            case 1, 2 -> {
                streaming.deriveProxies(new ProxyOptions().overwrite(true));
                streaming.proxies().stream()
                        .filter(proxy -> !proxy.derived())
                        .forEach(proxy -> streaming.setProxy(proxy.key(), List.of(), proxy.layer()));
                if (streaming.contentHash() == null) {
                    streaming.configure(new Settings().cellSize(pick(List.of(24.0, 32.0, 50.0))));
                }
            }
            case 3, 4, 5 -> streaming.setLayer(layer, new LayerSettings().enabled(random.nextInt(3) > 0));
            case 6, 7, 8 ->
                streaming.deriveProxies(
                        new ProxyOptions().layer(layer).granularity(pick(List.of(ProxyOptions.Granularity.values()))));
            case 9 -> streaming.setProxy(key, List.of(), layer);
            case 10, 11, 12 -> streaming.configure(new Settings().budget(random.nextInt(1, 20)));
            case 13, 14, 15, 16 -> damageProxy();
            default ->
                streaming.setProxy(
                        key, List.of(Rig.rock("proxy", 0, 0).withChildren(List.of(Rig.rock("proxy", 1, 1)))), layer);
        }
    }

    private void damageProxy() {
        damagedProxy = true;
        List<Entity> parts = rig.entities.findAll("proxy");
        if (!parts.isEmpty() && random.nextBoolean()) {
            pick(parts).destroy();
        } else if (!parts.isEmpty()) {
            withStanding(thing -> pick(parts).setParent(handle(thing)));
        }
    }

    private void destroy(Expected.Thing thing) {
        handle(thing).destroy();
        expected.destroy(thing);
    }

    private void reparent(Expected.Thing thing, Expected.Thing parent) {
        if (parent != thing.parent && (parent == null || !parent.isUnder(thing))) {
            thing.parent = parent;
            thing.layer = null;
            handle(thing).setParent(parent == null ? null : handle(parent));
        }
    }

    private void capture(Expected.Thing thing) {
        Filing filing = filing();
        boolean taken = !filing.layer().equals(thing.top().layer)
                && expected.tree(thing).stream().noneMatch(each -> each.replicated);
        assertThat(streaming.capture(List.of(handle(thing)), filing).groups()).isEqualTo(taken ? 1 : 0);
        if (taken) {
            thing.parent = null;
            thing.layer = filing.layer();
        }
    }

    private void move(Expected.Thing thing) {
        Vector3d by = offset(random.nextInt(40) == 0 ? 2000 : random.nextInt(4) == 0 ? 120 : 12);
        by.y = rises ? random.nextInt(-12, 13) : 0;
        handle(thing).setPosition(handle(thing).position().add(by));
        expected.move(thing, by);
    }

    private void mark(Expected.Thing thing) {
        thing.mark = random.nextDouble();
        handle(thing).setAttribute("mark", thing.mark);
    }

    private EntityRecord record(Vector3d at, int level) {
        EntityRecord record =
                Rig.rock("e" + names++, at.x, at.z).withModel(pick(Kit.MODELS)).withAttribute("mark", 0);
        List<EntityRecord> children = new ArrayList<>();
        while (level < 2 && random.nextInt(3) == 0) {
            children.add(record(offset(5), level + 1));
        }
        return (random.nextBoolean() ? record.withComponent("Watched", Table.EMPTY) : record).withChildren(children);
    }

    /** A record's ids are consecutive, each parent before its children. */
    private Expected.Thing expect(EntityRecord record, long id, Expected.Thing parent) {
        Expected.Thing thing = new Expected.Thing(
                id,
                record.name(),
                record.transform().position().add(parent == null ? new Vector3d() : parent.worldPosition));
        thing.parent = parent;
        expected.things.add(thing);
        long next = id + 1;
        for (EntityRecord child : record.children()) {
            expect(child, next, thing);
            next += child.size();
        }
        return thing;
    }

    private Filing filing() {
        return new Filing().layer(pick(LAYERS)).store(pick(List.of(Store.values())));
    }

    private Vector3d offset(int most) {
        return new Vector3d(random.nextInt(-most, most + 1), 0, random.nextInt(-most, most + 1));
    }

    private List<Expected.Thing> standing() {
        return expected.things.stream().filter(thing -> handle(thing).exists()).toList();
    }

    private void withStanding(Consumer<Expected.Thing> action) {
        List<Expected.Thing> standing = standing();
        if (!standing.isEmpty()) {
            action.accept(pick(standing));
        }
    }

    private void withAny(Consumer<Expected.Thing> action) {
        if (!expected.things.isEmpty()) {
            action.accept(pick(expected.things));
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
