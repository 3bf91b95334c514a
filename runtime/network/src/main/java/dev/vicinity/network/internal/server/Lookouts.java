package dev.vicinity.network.internal.server;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Keeps a source wherever a client looks from and its avatar is not, so that what it sees there is simulated. */
final class Lookouts {
    private final Sources sources;
    private final Map<Visitor, List<LiveSource>> points = new HashMap<>();

    Lookouts(Sources sources) {
        this.sources = sources;
    }

    /** Refuses eyes that are out of the world, and cuts their radii to the limit. */
    List<ToServer.Eye> check(List<ToServer.Eye> eyes, double sight) {
        if (eyes.size() > Protocol.EYES) {
            throw new InputException("it has over " + Protocol.EYES + " sources");
        }
        return eyes.stream()
                .map(eye -> {
                    sources.checkReachable(new Vector3d(eye.x(), eye.y(), eye.z()));
                    double load = Math.min(Limits.notNegative(eye.load(), "loadRadius"), sight);
                    return new ToServer.Eye(
                            eye.x(),
                            eye.y(),
                            eye.z(),
                            load,
                            Math.max(load, Math.min(eye.unload(), 2 * sight)),
                            eye.isOnAvatar());
                })
                .toList();
    }

    /** Returns the eyes as they are now: those on an avatar that stands here are where that is. */
    List<ToServer.Eye> follow(Visitor visitor, @Nullable LiveEntity avatar) {
        List<LiveSource> own = points.computeIfAbsent(visitor, unused -> new ArrayList<>());
        List<ToServer.Eye> eyes = new ArrayList<>(1);
        int used = 0;
        for (ToServer.Eye eye : visitor.eyes()) {
            if (eye.isOnAvatar() && avatar != null) {
                Transform at = avatar.worldTransform();
                eyes.add(new ToServer.Eye(at.x(), at.y(), at.z(), eye.load(), eye.unload(), true));
                continue;
            }
            eyes.add(eye);
            if (used == own.size()) {
                own.add(sources.add(source -> source.setName(visitor.name())));
            }
            LiveSource point = own.get(used++);
            point.setPosition(new Vector3d(eye.x(), eye.y(), eye.z()));
            point.setRadii(new Radii(eye.load(), eye.unload()));
        }
        while (own.size() > used) {
            own.remove(own.size() - 1).remove();
        }
        return eyes;
    }

    void remove(Visitor visitor) {
        Optional.ofNullable(points.remove(visitor)).ifPresent(own -> own.forEach(LiveSource::remove));
    }
}
