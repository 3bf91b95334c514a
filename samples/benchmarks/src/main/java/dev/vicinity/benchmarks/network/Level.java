package dev.vicinity.benchmarks.network;

import dev.vicinity.benchmarks.content.Land;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The Lua level that the servers and the whole clients run.
 *
 * @param herd replicated entities, strewn over the land
 * @param nearChanges groups that the server changes in the middle of the land at its start
 * @param farChanges those that it changes along the western edge
 */
record Level(Path folder, Land land, int herd, int moving, int nearChanges, int farChanges) {
    private static final String SCRIPT = """
            local streaming = require("@builtin::systems.spatialStreaming.spatialStreaming")
            local net = require("@builtin::systems.network")
            local half, herdSize, moving, nearChanges, farChanges =
              tonumber(engine.args[2]), tonumber(engine.args[3]), tonumber(engine.args[4]),
              tonumber(engine.args[5]), tonumber(engine.args[6])
            local PERSON = { Model = { model = "@builtin::meshes.person" } }
            streaming.open(engine.args[1])

            component.define("Wander", {
              side = "server",
              fields = { x = 0, z = 0, untilTurn = 0 },
              update = function(self, dt)
                self.untilTurn = self.untilTurn - dt
                if self.untilTurn <= 0 then
                  local heading = math.random() * 2 * math.pi
                  self.x, self.z, self.untilTurn = 1.5 * math.sin(heading), 1.5 * math.cos(heading), 2 + 6 * math.random()
                  self.entity.rotation = { 0, math.deg(heading), 0 }
                end
                local at = self.entity.position
                self.entity.position = { at.x + self.x * dt, at.y, at.z + self.z * dt }
              end,
            })

            if engine.side == "client" then
              local player = entity.find("Player")
              player.component.add("StreamingSource", {})
              local speed, turnAt, pulseAt, seenAt, seenX = 0, math.huge, nil, nil, nil
              pulses, longestSilence, longestStill, framesMissing, lastServer, crossings = 0, 0, 0, 0, "", 0

              function walk(newSpeed, newTurnAt) speed, turnAt = newSpeed, newTurnAt or math.huge end
              function watch(name) watched = name end
              function place(x) player.position = { x, 0, player.position.z } end
              function isSettled() return net.avatar() ~= nil and streaming.isReady(player.position) end
              function startOver() longestSilence, longestStill, framesMissing, crossings = 0, 0, 0, 0 end
              function changesSeen()
                local count = 0
                for _, prop in ipairs(entity.findAll("prop_*")) do
                  count = count + (prop.attribute.get("owner") == "player" and 1 or 0)
                end
                return count
              end

              net.on("pulse", function(pulse)
                longestSilence = math.max(longestSilence, os.clock() - (pulseAt or os.clock()))
                crossings = crossings + (pulse.server ~= lastServer and 1 or 0)
                pulseAt, lastServer, pulses = os.clock(), pulse.server, pulses + 1
              end)
              engine.onUpdate(function(dt)
                local at = player.position
                if at.x * speed > turnAt * math.abs(speed) then speed = -speed end
                if speed ~= 0 then player.position = { at.x + speed * dt, at.y, at.z } end
                local walker = watched and entity.find(watched)
                if not walker then
                  framesMissing = framesMissing + 1
                elseif walker.position.x ~= seenX then
                  longestStill = math.max(longestStill, os.clock() - (seenAt or os.clock()))
                  seenAt, seenX = os.clock(), walker.position.x
                end
              end)
              return
            end

            -- A token says where its player begins.
            net.onJoin(function(peer)
              local x, z = peer.token:match("(%S+) (%S+)")
              local avatar = peer.avatar or entity.spawn({ name = peer.name, components = PERSON })
              avatar.position = { tonumber(x), 0, tonumber(z) }
              return avatar
            end)
            net.onMove(function(_, to) return math.abs(to.y) < 100 end)

            -- A player whose name begins with walker hears from its avatar's server in each tick.
            local serverName = engine.args[7]
            engine.onUpdate(function()
              for _, peer in ipairs(serverName ~= "" and net.peers() or {}) do
                if peer.name:find("^walker") then peer.send("pulse", { server = serverName }) end
              end
            end)

            local herd = {}
            function setHerd(size, walking)
              while #herd > size do table.remove(herd).destroy() end
              while #herd < size do
                herd[#herd + 1] = entity.spawn({ name = "villager", replicated = true, components = PERSON,
                  position = { (2 * math.random() - 1) * half, 0, (2 * math.random() - 1) * half },
                  attributes = { health = 100, trade = "farmer" } })
              end
              for i, villager in ipairs(herd) do
                if i > walking then
                  villager.component.remove("Wander")
                elseif not villager.component.has("Wander") then
                  villager.component.add("Wander")
                end
              end
            end

            function propsAround(x, z, radius)
              local source = streaming.addSource({ position = { x, 0, z }, loadRadius = radius })
              streaming.flush()
              local props = {}
              for _, each in ipairs(entity.near({ x, 0, z }, radius)) do
                if each.name:find("^prop_") then props[#props + 1] = each end
              end
              return props, source
            end

            local function claim(x, z, radius, most)
              local props, source = propsAround(x, z, radius)
              for i = 1, math.min(most, #props) do props[i].attribute.set("owner", "player") end
              source.remove()
              return math.min(most, #props)
            end

            local everything
            function changeEverything(health)
              everything = everything or propsAround(0, 0, 1.5 * half)
              for _, prop in ipairs(everything) do prop.attribute.set("health", health) end
              return #everything
            end

            if nearChanges > 0 then assert(claim(0, 0, 120, nearChanges) == nearChanges) end
            local radius = math.min(300, half / 4)
            for z = radius - half, half, 2 * radius do
              if farChanges > 0 then farChanges = farChanges - claim(radius - half, z, radius, farChanges) end
            end
            assert(farChanges == 0, "the land is too small for its changes")
            setHerd(herdSize, moving)
            """;

    /** A level with no changes. */
    Level(Path folder, Land land, Load load) {
        this(folder, land, load.herd(), load.moving(), 0, 0);
    }

    Path write() throws IOException {
        Path script = folder.resolve("players.lua");
        return Files.exists(script) && Files.readString(script).equals(SCRIPT)
                ? script
                : Files.writeString(script, SCRIPT);
    }

    List<String> arguments(String serverName) {
        return Stream.of(
                        land.worldFile(folder).getFileName(),
                        land.halfWidth(),
                        herd,
                        moving,
                        nearChanges,
                        farChanges,
                        serverName)
                .map(String::valueOf)
                .toList();
    }
}
