package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.internal.wire.ToClient;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Finds the avatar of a player who joins one of several servers, and sends the player on if another has it. */
final class Joins {
    private static final double RETRY_SECONDS = 0.1;

    private final Server server;
    private final Jobs jobs;
    private final Heartbeat heartbeat;
    private final Directory directory;
    private final Holdings holdings;
    private final Commits commits;
    private final Absentees absentees;

    /** The database's answers wait for the start of a tick, since they may come in the middle of a script's call. */
    private final Deque<Runnable> answers = new ArrayDeque<>();

    /** When each may be looked for again; infinite while that is under way. */
    private final Map<Visitor, Double> askAt = new HashMap<>();

    Joins(
            Server server,
            Jobs jobs,
            Heartbeat heartbeat,
            Directory directory,
            Holdings holdings,
            Commits commits,
            Absentees absentees) {
        this.absentees = absentees;
        this.server = server;
        this.jobs = jobs;
        this.heartbeat = heartbeat;
        this.directory = directory;
        this.holdings = holdings;
        this.commits = commits;
    }

    /** One connection at a time is looked up under a name. */
    void find(Visitor visitor) {
        boolean isNameBusy = commits.isNaming(visitor.name())
                || server.journal.unpublished().avatars.containsKey(visitor.name())
                || askAt.entrySet().stream()
                        .anyMatch(each -> each.getValue().isInfinite()
                                && each.getKey().name().equals(visitor.name()));
        if (!isNameBusy && server.now() >= askAt.getOrDefault(visitor, Double.NEGATIVE_INFINITY)) {
            askAt.put(visitor, Double.POSITIVE_INFINITY);
            long run = heartbeat.run();
            jobs.submit(
                    database -> database.findAvatar(run, visitor.name()),
                    found -> answers.add(() -> take(visitor, found)),
                    failure -> retry(visitor));
        }
    }

    void advance() {
        while (!answers.isEmpty()) {
            answers.remove().run();
        }
    }

    void gone(Visitor visitor) {
        askAt.computeIfPresent(visitor, (same, time) -> time.isInfinite() ? time : null);
    }

    /** The run has been evicted, and no answer will come. */
    void startOver() {
        askAt.clear();
        answers.clear();
    }

    private void retry(Visitor visitor) {
        askAt.put(visitor, server.now() + RETRY_SECONDS);
        if (visitor.stage() != Visitor.Stage.JOINING) {
            askAt.remove(visitor);
        }
    }

    private void take(Visitor visitor, Database.Whereabouts found) {
        CellKey shard = found.shard();
        long run = heartbeat.run();
        if (visitor.stage() == Visitor.Stage.JOINING
                && !server.backing.isSuspended()
                && !server.door.refuseIfPlaying(visitor)) {
            Database.Member other = directory.member(shard == null ? found.joining() : directory.ownerOf(shard));
            if (other != null && other.run() != run) {
                if (!other.isExpired()) {
                    server.door.close(visitor, new ToClient.Redirect(other.address()));
                }
            } else if (shard != null) {
                admitAgain(visitor, found.avatar(), shard);
            } else if (found.joining() == run) {
                server.door.admit(visitor, null);
            }
        }
        if (found.joining() == run && visitor.stage() == Visitor.Stage.GONE && visitor.session() == 0) {
            jobs.submit(
                    database -> {
                        database.forgetJoin(run, visitor.name());
                        return true;
                    },
                    done -> {},
                    leftUntilTheRunEnds -> {});
        }
        retry(visitor);
    }

    /** If the avatar is not here after all, the database learns where it is from the next batch. */
    private void admitAgain(Visitor visitor, long avatar, CellKey shard) {
        heartbeat.want(shard);
        GroupFinder.Found stored =
                holdings.isOpen(shard) && absentees.makeWay(avatar) ? server.avatars.stored(avatar) : null;
        if (stored != null) {
            server.door.admit(visitor, stored);
        } else {
            commits.askFor();
        }
    }
}
