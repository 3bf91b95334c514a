package dev.vicinity.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.ComponentType;
import dev.vicinity.Entities;
import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Location;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.network.Session.Run;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** One seeded game, in which a server changes its world in every way while its clients come, move and go. */
final class RandomSession {
    private static final double SIDE = 512;
    private static final List<String> LAYERS = List.of("default", "wide", "stacked");

    /** By then every client has heard of a change, however slow the network and its worker are. */
    private static final double SECONDS_TO_HEAR = 2.5;

    private final Session session;
    private final int seed;
    private final Random random;
    private final boolean wraps;
    private final boolean generates;
    private final boolean isBaked;
    private final boolean clientsMeddle;
    private final boolean hasFarField;
    private final boolean activates;
    private final int budget;
    private final Map<String, Run> clients = new LinkedHashMap<>();
    private final Map<Long, Double> felled = new HashMap<>();
    private final Map<Run, Double> readySince = new HashMap<>();
    private final List<Long> known = new ArrayList<>();
    private final Set<String> always = new HashSet<>();
    private final List<String> story = new ArrayList<>();
    private Run server;
    private int names;

    RandomSession(Session session, int seed) {
        this.session = session;
        this.seed = seed;
        random = new Random(new SplittableRandom(seed).nextLong());
        wraps = random.nextInt(3) == 0;
        generates = random.nextBoolean();
        isBaked = random.nextInt(4) > 0;
        clientsMeddle = random.nextInt(4) == 0;
        budget = random.nextBoolean() ? 6 : 1000;
        hasFarField = random.nextBoolean();
        activates = random.nextInt(3) == 0;
        if (random.nextBoolean()) {
            session.network.delay(() -> 0.3 * random.nextDouble());
        }
        if (random.nextBoolean()) {
            session.limitJobs(() -> random.nextBoolean() ? 0 : random.nextInt(60));
        }
    }

    /** Returns how many entities were compared. */
    long play() {
        try {
            if (isBaked) {
                session.bake(run -> {
                    setUp(run);
                    IntStream.range(0, 80).forEach(i -> run.streaming.add(List.of(record()), filing()));
                });
            }
            server = session.serve(this::level);
            List.of("ada", "bo", "cy").forEach(this::join);
            long compared = 0;
            for (int round = 0; round < 3; round++) {
                for (int tick = 0; tick < 100; tick++) {
                    for (int left = random.nextInt(4); left > 0; left--) {
                        act();
                    }
                    List.copyOf(clients.keySet()).forEach(this::act);
                    tick();
                }
                compared += settle();
                if (random.nextInt(3) == 0) {
                    restart();
                }
            }
            return compared;
        } catch (RuntimeException | AssertionError e) {

            throw new AssertionError(
                    "seed %d at %.2f s (wraps %b, meddling %b): %s%n%s"
                            .formatted(
                                    seed,
                                    session.now(),
                                    wraps,
                                    clientsMeddle,
                                    e.getMessage(),
                                    storyOf(String.valueOf(e.getMessage()))),
                    e);
        }
    }

    private void setUp(Run run) {
        run.world.entities().define(new ComponentType("Thing", Table.of("count", 0, "friend", false)));
        run.streaming.configure(new Settings()
                .loadRadius(ServersView.LOAD)
                .unloadRadius(ServersView.UNLOAD)
                .budget(budget));
        if (wraps) {
            run.streaming.configure(new Settings().wrap(SIDE, SIDE));
        }
        if (activates) {
            run.streaming.configure(new Settings().activateRadius(40));
        }
        run.streaming.setLayer("wide", new LayerSettings().level(1));
        run.streaming.setLayer("stacked", new LayerSettings().cellHeight(2));
    }

    private void level(Run run) {
        setUp(run);
        if (isBaked) {
            run.streaming.open(session.worldFile);
        } else {
            for (int i = 0; i < 40; i++) {
                run.streaming.add(List.of(EntityRecord.named("first " + i).at(i * 12.5, 0, i * 137 % SIDE)));
            }
        }
        if (generates) {
            run.streaming.generate(
                    "made",
                    cell -> IntStream.range(0, 2)
                            .mapToObj(i -> EntityRecord.named("made " + cell.key() + " " + i)
                                    .at(cell.minX() + cell.random().getAsDouble() * cell.size(), 0, cell.minZ() + 9))
                            .toList(),
                    new GeneratorOptions());
        }
        if (hasFarField && run.world.side() == Side.CLIENT) {
            run.streaming.configure(new Settings().proxyRadius(200).proxyUnloadRadius(230));
            run.streaming.deriveProxies(new ProxyOptions());
        }
        if (run.world.side() == Side.SERVER) {
            run.net.onJoin(peer -> Admission.as(Objects.requireNonNullElseGet(
                    peer.avatar(),
                    () -> run.world
                            .entities()
                            .spawn(EntityRecord.named(peer.name()).at(200, 0, 200)))));
        }
    }

    private void join(String name) {
        note(name + " joins");
        clients.put(name, session.connect(name, options -> options, run -> {
            run.world.entities().spawn("Player").addComponent("StreamingSource", Table.EMPTY);
            level(run);
        }));
    }

    private void restart() {
        note("the server restarts");
        server.close();
        server = session.serve(this::level);
        // A restore may give other ids to what was neither baked nor generated.
        felled.keySet().removeIf(id -> !Ids.isBaked(id) && !Ids.isGenerated(id));
    }

    private void tick() {
        session.tick();
        for (Run client : clients.values()) {
            if (!client.losses.isEmpty()) {
                assertThat(client.losses.remove(0))
                        .containsAnyOf("has stopped", "was destroyed", "in the world already", "cannot connect");
                readySince.remove(client);
                client.net.reconnect();
            }
            if (client.isReady) {
                readySince.putIfAbsent(client, session.now());
            }
            Set<Long> seen = new HashSet<>();
            double readyAt = readySince.getOrDefault(client, session.now());
            for (Entity entity : client.world.entities().findAll("*")) {
                double felledAt = felled.getOrDefault(entity.id(), session.now());
                if (!seen.add(entity.id())) {
                    throw new AssertionError(entity.name() + " stands twice");
                } else if (session.now() > Math.max(felledAt + SECONDS_TO_HEAR, readyAt + 1)) {
                    throw new AssertionError(entity.name() + " (" + entity.id() + ") stands though it was felled");
                }
            }
        }
    }

    private long settle() {
        server.streaming.setLayer("wide", new LayerSettings().enabled(true));
        rest();
        if (clientsMeddle) {
            // What a client has done itself lasts until it is released.
            clients.values()
                    .forEach(client ->
                            client.net.avatar().component("StreamingSource").set("enabled", false));
            rest();
            clients.values()
                    .forEach(client ->
                            client.net.avatar().component("StreamingSource").set("enabled", true));
            rest();
        }
        long compared = 0;
        for (Run client : clients.values()) {
            note("checks " + client.net.avatar().name() + " at "
                    + text(client.net.avatar().worldPosition()));
            compared += new ServersView(server, client, wraps ? SIDE : 0, always).check();
        }
        return compared;
    }

    private void rest() {
        double end = session.now() + 60;
        for (int calm = 0; calm < 60; calm++) {
            tick();
            boolean isBusy = calm % 10 == 9
                    && (clients.values().stream().anyMatch(client -> !client.isReady)
                            || Stream.concat(clients.values().stream(), Stream.of(server))
                                    .flatMap(run -> run.streaming.cells(new CellQuery()).stream())
                                    .anyMatch(cell ->
                                            cell.state() == CellState.LOADING || cell.state() == CellState.RELEASING));
            calm = isBusy ? Math.min(calm, 30) : calm;
            assertThat(session.now())
                    .as("the time at which all has come to rest")
                    .isLessThan(end);
        }
    }

    private void act(String name) {
        Run client = clients.get(name);
        Entity avatar = client.isReady ? client.net.avatar() : null;
        int choice = random.nextInt(200);
        if (choice == 0) {
            client.close();
            join(name);
        } else if (avatar != null && choice < 6 && avatar.parent() == null) {
            avatar.setPosition(place());
            note(name + " leaps to " + text(avatar.position()));
        } else if (avatar != null && choice < 16 && clientsMeddle) {
            meddle(client, name);
        } else if (avatar != null && avatar.parent() == null) {
            Vector3d to = avatar.position().add(random.nextDouble(-3, 5), 0, random.nextDouble(-4, 4));
            avatar.setPosition(to);
        }
    }

    private void meddle(Run client, String who) {
        Entity entity = pick(client.world.entities().findAll("*"));
        Entity root = entity;
        while (root.parent() != null) {
            root = root.parent();
        }
        if (Glance.at(entity).cell() != null && tree(root).noneMatch(Entity::isReplicated)) {
            int choice = random.nextInt(4);
            note(who + " meddles " + choice + " with " + entity.name());
            switch (choice) {
                case 0 -> entity.destroy();
                case 1 -> entity.setPosition(entity.position().add(40, 0, 0));
                case 2 -> entity.setAttribute("own", true);
                default ->
                    client.streaming.add(
                            List.of(EntityRecord.named("own " + ++names).at(9, 0, 9)));
            }
        }
    }

    private void act() {
        Entities entities = server.world.entities();
        List<Entity> standing = entities.findAll("*");
        int choice = random.nextInt(24);
        if (choice < 2 || standing.isEmpty()) {
            EntityRecord record = record();
            known.addAll(server.streaming.add(List.of(record), filing()).ids());
            note("adds " + record.name() + " at " + text(record.transform().position()));
        } else if (choice == 2) {
            Entity made = entities.spawn(record(), null, true);
            note("spawns " + made.name() + " at " + text(made.position()));
        } else if (choice == 3 && random.nextInt(6) == 0) {
            server.streaming.setLayer("wide", new LayerSettings().enabled(random.nextBoolean()));
        } else if (choice < 8 && !known.isEmpty()) {
            editAnywhere(entities.byId(pick(known)));
        } else {
            Entity entity = pick(standing);
            known.add(entity.id());
            if (clients.containsKey(entity.name())) {
                actOnAvatar(entity, pick(standing));
            } else if (choice < 17) {
                change(entity);
            } else {
                rearrange(entity, pick(standing));
            }
        }
    }

    private void editAnywhere(Entity entity) {
        Location location = server.streaming.locate(entity.id());
        if (location != null && !location.layer().startsWith("@")) {
            server.streaming.edit(entity, this::change);
        }
    }

    private void change(Entity entity) {
        int choice = random.nextInt(9);
        String name = entity.name();
        switch (choice) {
            case 0 -> {
                tree(entity)
                        .filter(each -> !clients.containsKey(each.name()))
                        .forEach(each -> felled.put(each.id(), session.now()));
                entity.destroy();
            }
            case 1 -> entity.setAttribute("mark", random.nextBoolean() ? null : random.nextInt(9));
            case 2 -> entity.addComponent("Thing", Table.of("count", random.nextInt(9)));
            case 3 -> entity.addComponent("Thing", Table.of("friend", new EntityRef(pick(known))));
            case 4 -> entity.removeComponent("Thing");
            case 5 -> entity.setPosition(entity.parent() == null ? place() : new Vector3d(random.nextInt(9), 0, 1));
            case 6 ->
                server.world.entities().spawn(EntityRecord.named("e" + ++names).at(1, 0, 1), entity, false);
            default -> entity.setPosition(entity.position().add(random.nextDouble(-25, 25), random.nextInt(3) - 1, 0));
        }
        note("changes " + choice + " " + name + (entity.exists() ? " at " + text(entity.worldPosition()) : ""));
    }

    private void rearrange(Entity entity, Entity other) {
        int choice = random.nextInt(8);
        note("rearranges " + choice + " " + entity.name() + " with " + other.name() + " under "
                + (entity.parent() == null ? null : entity.parent().name()));
        switch (choice) {
            case 0, 1 -> mount(entity, other);
            case 2 -> entity.setParent(null);
            case 3 -> entity.setReplicated(!entity.isReplicated() || always.contains(entity.name()));
            case 4 -> server.streaming.detach(List.of(entity));
            case 5 -> {
                boolean isAlways = !clientsMeddle && (always.add(entity.name()) || !always.remove(entity.name()));
                server.net.setAlwaysRelevant(entity, isAlways);
            }
            default -> {
                if (tree(entity).noneMatch(each -> clients.containsKey(each.name()) || always.contains(each.name()))) {
                    tree(entity).forEach(each -> each.setReplicated(false));
                    server.streaming.capture(List.of(entity), filing());
                }
            }
        }
    }

    private void actOnAvatar(Entity avatar, Entity other) {
        int choice = random.nextInt(4);
        note("moves " + choice + " " + avatar.name() + " with " + other.name());
        if (choice == 0) {
            mount(avatar, other);
        } else if (choice == 1 || avatar.parent() != null) {
            avatar.setParent(null);
        } else {
            avatar.setPosition(place());
        }
    }

    /** It is put beside its new parent, since a tree is as near as its root. */
    private void mount(Entity entity, Entity parent) {
        if (isReleasedInTheEnd(entity, parent) && tree(entity).noneMatch(parent::equals)) {
            entity.setParent(parent);
            entity.setPosition(1, 0, 2);
        }
    }

    /** A client keeps what it has done to an entity for as long as that stands, which with its avatar is for ever. */
    private boolean isReleasedInTheEnd(Entity entity, Entity parent) {
        return !clientsMeddle
                || Stream.concat(tree(entity), Stream.iterate(parent, Objects::nonNull, Entity::parent))
                        .noneMatch(each -> clients.containsKey(each.name()));
    }

    private static Stream<Entity> tree(Entity top) {
        return Stream.concat(Stream.of(top), top.children().stream().flatMap(RandomSession::tree));
    }

    private EntityRecord record() {
        Vector3d at = place();
        EntityRecord record = EntityRecord.named("e" + ++names).at(at.x, at.y, at.z);
        return switch (random.nextInt(4)) {
            case 0 -> record.withComponent("Thing", Table.EMPTY).withKey("key" + names);
            case 1 ->
                record.withChildren(
                        List.of(EntityRecord.named("e" + ++names).at(1, 0, 0), EntityRecord.named("e" + ++names)));
            case 2 -> record.withModel("@builtin::meshes.rock");
            default -> record;
        };
    }

    private Filing filing() {
        return new Filing().layer(pick(LAYERS));
    }

    private Vector3d place() {
        return new Vector3d(random.nextDouble(SIDE), 0, random.nextDouble(SIDE));
    }

    private <T> T pick(List<T> list) {
        return list.get(random.nextInt(list.size()));
    }

    /** The last actions on the first entity that a failure names. */
    private String storyOf(String failure) {
        Matcher name = Pattern.compile("\\b(e\\d+|made \\S+ \\d|first \\d+|ada|bo|cy)\\b")
                .matcher(failure);
        Pattern wanted = Pattern.compile((name.find() ? "\\b" + name.group() + "\\b|" : "") + "restarts|checks");
        List<String> lines =
                story.stream().filter(line -> wanted.matcher(line).find()).toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 10), lines.size()));
    }

    private void note(String action) {
        story.add("%.2f %s".formatted(session.now(), action));
    }

    private static String text(Vector3d place) {
        return "%.0f, %.0f, %.0f".formatted(place.x, place.y, place.z);
    }
}
