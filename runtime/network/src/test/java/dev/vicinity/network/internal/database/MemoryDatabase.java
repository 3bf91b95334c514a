package dev.vicinity.network.internal.database;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.option.LayerState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A shared world's database in memory, for one thread. It serves as any number of connections, and goes by the clock that it is given. */
public final class MemoryDatabase implements Database {
    private static final long FIRST_BLOCK = 256;
    private static final int MOST_ORPHANS = 64;
    private static final int MOST_MAIL = 2000;
    private static final double TELL_LOST_AFTER = 600;

    private static final class Run {
        final String name;
        final String address;
        final List<CellKey> prefers;
        final List<Blob> announcements = new ArrayList<>();
        Status status;
        double renewed;
        long batch;
        Runnable onMail = () -> {};
        Runnable onShards = () -> {};

        Run(String name, String address, List<CellKey> prefers) {
            this.name = name;
            this.address = address;
            this.prefers = List.copyOf(prefers);
        }
    }

    private record Posted(Mail mail, double at) {}

    private final DoubleSupplier clock;
    private final Map<Long, Run> runs = new TreeMap<>();
    private final Map<CellKey, Shard> shards = new TreeMap<>();
    private final Map<CellKey, Long> writes = new HashMap<>();
    private final Map<Long, Posted> mail = new TreeMap<>();
    private final Map<String, Long> joining = new HashMap<>();
    private final Map<String, Long> origins = new TreeMap<>();
    private MemoryContent content = new MemoryContent();
    private World world;
    private double worldClock;
    private long nextBlock = FIRST_BLOCK;
    private long lastRun;
    private long lastRevision;
    private long lastMail;

    /** {@code clock} gives seconds. */
    public MemoryDatabase(DoubleSupplier clock) {
        this.clock = clock;
    }

    @Override
    public long takeIds() {
        return IDS_IN_A_BLOCK * nextBlock++;
    }

    @Override
    public World world() {
        double latest =
                runs.values().stream().mapToDouble(run -> run.status.clock()).reduce(worldClock, Math::max);
        return world == null
                ? null
                : new World(world.contentHash(), world.shardSize(), world.shape(), world.secret(), latest);
    }

    @Override
    public boolean found(Snapshot first, boolean replaces) {
        if (replaces ? members().stream().anyMatch(member -> !member.isExpired()) : world != null) {
            return false;
        }
        Stream.of(runs, shards, writes, mail, joining).forEach(Map::clear);
        origins.clear();
        content = new MemoryContent();
        world = first.world();
        worldClock = world.clock();
        content.write(first.content(), List.of());
        post(first.mail());
        origins.putAll(first.origins());
        nextBlock = Math.max(nextBlock, first.nextId() / IDS_IN_A_BLOCK + 1);
        first.content().shards().forEach(key -> shards.put(key, new Shard(key, 0, 0, 0)));
        return true;
    }

    @Override
    public Map<String, Long> introduce(Map<String, Mail> trees) {
        post(trees.entrySet().stream()
                .filter(tree ->
                        origins.putIfAbsent(tree.getKey(), tree.getValue().entity()) == null)
                .map(Map.Entry::getValue)
                .toList());
        return trees.keySet().stream().collect(Collectors.toMap(origin -> origin, origins::get));
    }

    @Override
    public Snapshot snapshot() {
        return world == null
                ? null
                : new Snapshot(
                        world(), content.all(), allMail().toList(), Map.copyOf(origins), IDS_IN_A_BLOCK * nextBlock);
    }

    @Override
    public long register(String name, String address, List<CellKey> prefers, Status status) {
        if (runs.values().stream().anyMatch(run -> run.name.equals(name))) {
            return 0;
        }
        runs.put(++lastRun, new Run(name, address, prefers));
        renew(lastRun, new Status(0, 0, false, status.clock()));
        tellAll();
        return lastRun;
    }

    @Override
    public boolean renew(long run, Status status) {
        Run known = runs.get(run);
        if (known != null) {
            known.status = status;
            known.renewed = clock.getAsDouble();
        }
        return known != null;
    }

    @Override
    public void evict(long run, boolean onlyIfExpired) {
        Run known = runs.get(run);
        if (known != null && (!onlyIfExpired || isExpired(known))) {
            runs.remove(run);
            shards.replaceAll(
                    (key, shard) -> shard.owner() == run ? new Shard(key, 0, shard.fence(), ++lastRevision) : shard);
            worldClock = Math.max(worldClock, known.status.clock());
            joining.values().removeIf(by -> by == run);
            tellAll();
        }
    }

    @Override
    public List<Member> members() {
        return runs.entrySet().stream()
                .map(each -> {
                    Run run = each.getValue();
                    Status said = run.status;
                    double now = said.clock() + Math.min(clock.getAsDouble() - run.renewed, 1);
                    return new Member(
                            each.getKey(),
                            run.name,
                            run.address,
                            run.prefers,
                            new Status(said.players(), said.tickMs(), said.hasAlwaysRelevant(), now),
                            isExpired(run));
                })
                .toList();
    }

    @Override
    public List<Shard> shardsSince(long revision) {
        return shards.values().stream()
                .filter(shard -> shard.revision() > revision)
                .sorted(Comparator.comparingLong(Shard::revision))
                .toList();
    }

    @Override
    public List<CellKey> orphans() {
        mail.values().removeIf(each -> each.mail.shard() == null && clock.getAsDouble() - each.at > TELL_LOST_AFTER);
        List.copyOf(mail.values()).stream()
                .filter(each -> each.mail.shard() == null)
                .forEach(each -> address(each.mail, each.at));
        return Stream.concat(shards.keySet().stream(), allMail().map(Mail::shard))
                .filter(shard -> shard != null && ownerOf(shard) == 0)
                .distinct()
                .sorted()
                .limit(MOST_ORPHANS)
                .toList();
    }

    @Override
    public void claim(long run, Collection<CellKey> wanted) {
        if (runs.containsKey(run)) {
            wanted.stream().filter(shard -> ownerOf(shard) == 0).forEach(shard -> give(shard, run));
        }
    }

    @Override
    public boolean commit(Batch batch) {
        Run run = runs.get(batch.run());
        if (run == null || run.batch >= batch.number()) {
            return run != null;
        }
        if (!batch.fences().entrySet().stream()
                .allMatch(each -> ownerOf(each.getKey()) == batch.run()
                        && shards.get(each.getKey()).fence() == each.getValue())) {
            return false;
        }
        run.batch = batch.number();
        batch.fences().keySet().forEach(shard -> writes.merge(shard, 1L, Long::sum));
        content.write(batch.content(), batch.goneTrees());
        batch.content().avatars().keySet().forEach(joining::remove);
        batch.handled().forEach(mail::remove);
        post(batch.sent());
        batch.forwarded().stream()
                .filter(tell -> mail.containsKey(tell.id()))
                .forEach(tell -> address(tell, clock.getAsDouble()));
        new TreeMap<>(batch.gives()).forEach((shard, taker) -> give(shard, runs.containsKey(taker) ? taker : 0));
        return true;
    }

    @Override
    public Content load(CellKey shard) {
        return content.ofShard(shard);
    }

    @Override
    public Content peek(Collection<CellAddress> cells, Collection<CellKey> ofTrees, List<String> words) {
        return content.peek(cells, ofTrees, words);
    }

    @Override
    public Map<CellKey, Long> writes(Collection<CellKey> wanted) {
        return wanted.stream()
                .distinct()
                .filter(shards::containsKey)
                .collect(Collectors.toMap(shard -> shard, shard -> writes.getOrDefault(shard, 0L)));
    }

    @Override
    public List<Mail> mail(long run) {
        return allMail()
                .filter(each -> run != 0 && each.shard() != null && ownerOf(each.shard()) == run)
                .limit(MOST_MAIL)
                .toList();
    }

    @Override
    public Map<String, LayerState> states() {
        return Map.copyOf(content.states);
    }

    @Override
    public Map<String, Blob> parts() {
        return Map.copyOf(content.parts);
    }

    @Override
    public CellKey locate(long entity) {
        return content.holding(entity, true)
                .findFirst()
                .or(() -> allMail()
                        .filter(each -> each.members().contains(entity))
                        .map(Mail::shard)
                        .findFirst())
                .or(() -> content.holding(entity, false).findFirst())
                .orElse(null);
    }

    @Override
    public List<Long> holdersOf(String key) {
        return Content.holdersOf(
                key,
                Stream.concat(
                        content.all().entries(),
                        allMail().filter(each -> !each.isTell()).flatMap(each -> each.cargo().entries().stream())));
    }

    @Override
    public Whereabouts findAvatar(long run, String player) {
        long avatar = content.avatars.getOrDefault(player, 0L);
        long other = runs.containsKey(joining.getOrDefault(player, 0L)) ? joining.get(player) : 0;
        CellKey shard = avatar == 0 ? null : locate(avatar);
        if (shard != null || (other != 0 && other != run)) {
            return new Whereabouts(avatar, shard, other);
        }
        content.avatars.remove(player);
        joining.put(player, run);
        return new Whereabouts(0, null, run);
    }

    @Override
    public void forgetJoin(long run, String player) {
        joining.remove(player, run);
    }

    @Override
    public void announce(long run, List<Blob> messages) {
        runs.forEach((number, other) -> {
            if (number != run) {
                other.announcements.addAll(messages);
                other.onMail.run();
            }
        });
    }

    @Override
    public List<Blob> takeAnnouncements(long run) {
        List<Blob> left = runs.containsKey(run) ? runs.get(run).announcements : new ArrayList<>();
        List<Blob> taken = List.copyOf(left);
        left.clear();
        return taken;
    }

    /** It calls back in the middle of the transaction, so the callbacks must not use it. */
    @Override
    public void watch(long run, Runnable onMail, Runnable onShards) {
        if (runs.containsKey(run)) {
            runs.get(run).onMail = onMail;
            runs.get(run).onShards = onShards;
        }
    }

    @Override
    public void close() {}

    /** 0 if it has none. */
    public long ownerOf(CellKey shard) {
        return shards.containsKey(shard) ? shards.get(shard).owner() : 0;
    }

    public boolean hasRun(long run) {
        return runs.containsKey(run);
    }

    private boolean isExpired(Run run) {
        return clock.getAsDouble() - run.renewed > LEASE_SECONDS;
    }

    private Stream<Mail> allMail() {
        return mail.values().stream().map(Posted::mail);
    }

    private void give(CellKey shard, long run) {
        long fence = shards.containsKey(shard) ? shards.get(shard).fence() : 0;
        shards.put(shard, new Shard(shard, run, fence + 1, ++lastRevision));
        tellAll();
    }

    /** What has crossed goes first, so that a tell to it finds it. */
    private void post(List<Mail> all) {
        for (Mail each : all.stream().sorted(Comparator.comparing(Mail::isTell)).toList()) {
            address(
                    new Mail(++lastMail, each.shard(), each.entity(), each.members(), each.sender(), each.payload()),
                    clock.getAsDouble());
        }
    }

    private void address(Mail given, double at) {
        CellKey known = given.isTell() ? locate(given.entity()) : null;
        Mail addressed = known == null ? given : given.toward(known);
        mail.put(given.id(), new Posted(addressed, at));
        if (addressed.shard() != null && ownerOf(addressed.shard()) != 0) {
            runs.get(ownerOf(addressed.shard())).onMail.run();
        } else if (addressed.shard() != null) {
            tellAll();
        }
    }

    private void tellAll() {
        runs.values().forEach(run -> run.onShards.run());
    }
}
