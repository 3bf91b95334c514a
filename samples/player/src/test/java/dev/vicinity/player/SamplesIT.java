package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Command.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SamplesIT {
    private static final Path SAMPLES = Path.of("..", "scenes", "lua").toAbsolutePath();

    @TempDir
    Path folder;

    static List<String> samples() throws Exception {
        try (Stream<Path> files = Files.list(SAMPLES)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".lua"))
                    .map(name -> name.replace(".lua", ""))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void eachRunsWithNoWarning(String sample) {
        assertRanWell(Command.run(folder, "run", sample, "--headless"));
    }

    @Test
    void oneThatUsesTheDiskRunsFromTheJarAndLeavesNoWorkingFile() throws Exception {
        assertRanWell(Command.fork(folder, "run", "far-field", "--headless"));

        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("vicinity"));
    }

    @Test
    void theCommandListsEachWithItsFirstComment() throws Exception {
        Result run = Command.run(folder, "samples");
        assertThat(run.out().lines().map(line -> line.split(" +", 2)))
                .hasSameSizeAs(samples())
                .allSatisfy(row -> assertThat(Files.readString(SAMPLES.resolve(row[0] + ".lua")))
                        .startsWith("-- " + row[1] + "\n"));
        assertThat(run.status()).isZero();
    }

    @Test
    void eachRunOfChestsFindsWhatTheRunsBeforeItOpened() throws Exception {
        Path home = folder.resolve(".vicinity/chests");
        assertThat(Command.run(folder, "run", "chests", "--headless").out())
                .isEqualTo("0 of 40 chests were open at the start\n");
        byte[] baked = Files.readAllBytes(home.resolve("road.world"));
        assertThat(Command.run(folder, "run", "chests", "--headless").out())
                .isEqualTo("1 of 40 chests were open at the start\n");

        Path moved = Files.move(home, folder.resolve("my games"));
        assertThat(Command.run(folder, "run", "chests", "--headless", "--project", "my games")
                        .out())
                .isEqualTo("2 of 40 chests were open at the start\n");
        assertThat(moved.toFile().list()).containsExactlyInAnyOrder("road.world", "slot.save");
        assertThat(moved.resolve("road.world")).hasBinaryContent(baked);
        assertThat(home).doesNotExist();
    }

    @Test
    void theVillagesHousesStandOnLevelGroundAndNoTreeIsOnItsRoad() throws Exception {
        Result run = playing("village", """
                local terrain = require("@builtin::systems.terrainSystem")
                streaming.addSource({ position = { x = 1970, z = -347 }, loadRadius = 200 })
                streaming.flush()
                local houses, worst, nearest = entity.findAll("a house"), 0, math.huge
                for _, house in ipairs(houses) do
                  local at = house.parent.position
                  for _, by in ipairs({ { 5, 0 }, { -5, 0 }, { 0, 5 }, { 0, -5 } }) do
                    worst = math.max(worst, math.abs(terrain.heightAt(at.x + by[1], at.z + by[2]) - at.y))
                  end
                end
                for _, fir in ipairs(entity.findAll("a*fir")) do
                  local at = fir.position
                  if at.x > 40 and at.x < 1970 then nearest = math.min(nearest, math.abs(at.z + at.x * 0.1763)) end
                end
                print(#houses, worst < 0.1, nearest > 5 and nearest < 20)
                """);
        assertThat(run.out()).as(run.err()).isEqualTo("13\ttrue\ttrue\n");
    }

    @Test
    void aSampleOpensTheCopyOfItsMapInItsLastingFolder() throws Exception {
        Path map = Files.createDirectories(folder.resolve(".vicinity/village/village/map"));
        Files.writeString(map.resolve("world.json"), "{");
        assertThat(Command.run(folder, "run", "village", "--headless").err())
                .contains(".vicinity/village/village/map/world.json:1");
    }

    @Test
    void theVillagesDoorOpensForThePlayerAndItsPeopleWalkOnAfterAJourney() throws Exception {
        Result run = playing("village", """
                local terrain = require("@builtin::systems.terrainSystem")
                local player, porch, ada = entity.find("Player"), entity.find("Ada's house").children[12], entity.find("Ada")
                local function stayAt(x, z)
                  player.position = { x, terrain.heightAt(x, z) + 0.3, z }
                  streaming.flush()
                  engine.step(90)
                  return porch.exists and porch.component.get("Door").angle
                end
                local at = porch.worldPosition
                print(stayAt(0, -14), stayAt(at.x, at.z - 2), stayAt(3000, 0), stayAt(0, -14))
                local from, furthest = ada.position, 0
                for _ = 1, 500 do
                  engine.step()
                  furthest = math.max(furthest, math.abs(ada.position.x - from.x) + math.abs(ada.position.z - from.z))
                end
                print(furthest > 1)
                """);
        assertThat(run.out()).as(run.err()).isEqualTo("0\t105\tfalse\t0\ntrue\n");
        assertThat(run.status()).as(run.err()).isZero();
    }

    @Test
    void theVillagersGoRoundTheHousesTheWheatGrowsAndTheMerchantIsMetOnHisWay() throws Exception {
        Result run = playing("village", """
                local player, ada, merchant = entity.find("Player"), entity.find("Ada"), entity.find("the merchant")
                local wheat, road = entity.findAll("crop")[21], require("village.merchant")
                ada.component.get("Villager").wakeIn(nil)
                ada.component.get("NavAgent").target = { x = -2, z = 28.5 }
                local widest = 0
                while ada.component.get("NavAgent").target and engine.time() < 60 do
                  engine.step(1, 0.25)
                  if math.abs(ada.position.z - 22) < 2 then widest = math.max(widest, math.abs(ada.position.x + 1.5)) end
                end
                print(ada.position.z > 28, widest > 3.5, wheat.component.get("Crop").age < 240)

                player.component.remove("Character")
                player.position = { z = -3000 }
                streaming.flush()
                engine.step(100, 5)
                print(merchant.exists, math.abs(road.progress() - 1.8 * engine.time()) < 12)
                road.meet(player)
                streaming.flush()
                print(merchant.component.get("NavAgent").state)

                player.position = {}
                streaming.flush()
                print(wheat.component.get("Crop").age)
                player.position = { z = -3000 }
                streaming.flush()
                engine.step(130, 5)
                streaming.edit(merchant.id, function(away) print(away.component.get("Merchant").trades) end)
                """);
        assertThat(run.out()).as(run.err()).isEqualTo("true\ttrue\ttrue\nfalse\ttrue\nwalking\n240\n1\n");
        assertThat(run.status()).as(run.err()).isZero();
    }

    @Test
    void theRunAfterTheRaidFindsTheRuin() throws Exception {
        String village = "20 houses and 0 ruins stood at the start\n";
        assertThat(Command.run(folder, "run", "quest", "--headless", "--frames", "60")
                        .out())
                .isEqualTo(village);
        assertThat(Command.run(folder, "run", "quest", "--headless").out()).isEqualTo(village);
        assertThat(Command.run(folder, "run", "quest", "--headless").out())
                .isEqualTo("0 houses and 20 ruins stood at the start\n");
    }

    @Test
    void theRaidShowsEachPlotAsExactlyOneOfHouseAndRuin() throws Exception {
        Result run = playing("quest", """
                local function shown(name)
                    local count = 0
                    for _, e in ipairs(entity.findAll(name)) do count = count + (e.active and 1 or 0) end
                    return count
                end
                streaming.configure({ budget = 16 })
                for _ = 1, 600 do
                    engine.step()
                    assert(shown("house") + shown("ruin") == 20, "a hole, or both")
                end
                print(shown("ruin"), shown("fire"), #entity.findAll("villager"))
                """);
        assertThat(run.out()).as(run.err()).endsWith("20\t6\t0\n");
    }

    @Test
    void aTreeOfTheEndlessForestStaysFelledAfterAFlightAndInTheNextRun() throws Exception {
        Result run = playing("endless", """
                local terrain = require("@builtin::systems.terrainSystem")
                local player, tree = entity.find("Player"), entity.find("felled tree")
                local lowest, findings = math.huge, 0
                for _ = 1, 600 do
                    engine.step(1, 0.1)
                    local p = player.position
                    if p.z > 100 then lowest = math.min(lowest, p.y - terrain.heightAt(p.x, p.z)) end
                    findings = findings + #streaming.diagnose()
                end
                print(tree.exists, #streaming.cells({ near = { 0, 0, 0 }, radius = 1000 }), lowest > 27, findings)
                streaming.addSource({})
                streaming.flush()
                print(tree.name, #entity.findAll("felled tree"))
                """);
        assertThat(run.out()).as(run.err()).endsWith("start: 0\nfalse\t1\ttrue\t0\nfelled tree\t1\n");
        assertThat(playing("endless", "").out()).isEqualTo("Trees that lay felled at the start: 1\n");
    }

    @Test
    void theValleyHoldsTwoHundredThousandEntitiesAndALapStaysAboveTheTreesWithNoFinding() throws Exception {
        Result run = Command.headless(folder, STREAMING + """
                dofile("valley.lua")
                print(streaming.stats().entitiesTotal >= 200000, #streaming.layers())
                local terrain = require("@builtin::systems.terrainSystem")
                local lowest, findings = math.huge, 0
                for _ = 1, 1300 do
                    engine.step(1, 0.1)
                    local p = entity.find("Player").position
                    lowest = math.min(lowest, p.y - math.max(0, terrain.heightAt(p.x, p.z)))
                    findings = findings + #streaming.diagnose()
                end
                print(lowest > 25, findings)
                """, "--project", SAMPLES.toString(), "--frames", "0");
        assertThat(run.out()).as(run.err()).isEqualTo("true\t3\ntrue\t0\n");
    }

    @Test
    void theStrategyMapIsWholeInEachFrameOverTheSeamAndAtEitherZoom() throws Exception {
        Result run = Command.headless(folder, STREAMING + """
                dofile("strategy.lua")
                local camera, faults, zooms = entity.find("Overview"), 0, {}
                local pitch, slope = math.rad(55), math.tan(math.rad(21))
                for _ = 1, 260 do
                    engine.step(1, 0.1)
                    local p, squares, standing = camera.position, {}, {}
                    for _, cell in ipairs(streaming.cells()) do
                        if cell.state == "resident" then standing[cell.layer] = true end
                        squares[cell.layer .. cell.key] = cell.state
                    end
                    for u = -1, 1, 0.25 do
                        for v = -1, 1, 0.25 do
                            local depth = p.y / (math.sin(pitch) - v * slope * math.cos(pitch))
                            local z = p.z + depth * (math.cos(pitch) + v * slope * math.sin(pitch))
                            local key = streaming.cellAt({ x = p.x + depth * u * slope * 16 / 9, z = z })
                            local detail = squares[(p.y < 300 and "close" or "high") .. key] or "resident"
                            if squares["land" .. key] ~= "resident" or detail ~= "resident" then faults = faults + 1 end
                        end
                    end
                    zooms[tostring(standing.close) .. " " .. tostring(standing.high)] = true
                end
                print(faults, camera.position.x < -1000, zooms["true nil"], zooms["nil true"], zooms["true true"])
                """, "--project", SAMPLES.toString(), "--frames", "0");
        assertThat(run.out()).as(run.err()).isEqualTo("0\ttrue\ttrue\ttrue\tnil\n");
    }

    @Test
    void eachTruckOfTheConvoyDrivesOnItsOwnGround() throws Exception {
        Result run = Command.headless(folder, """
                dofile("convoy.lua")
                local terrain = require("@builtin::systems.terrainSystem")
                for _, name in ipairs({ "Red", "Blue", "Yellow", "White" }) do
                    local truck = entity.find(name)
                    local start = truck.position
                    engine.onUpdate(function()
                        local p = truck.position
                        local above = p.y - terrain.heightAt(p.x, p.z)
                        assert(above > 0.5 and above < 2.5, name .. " is " .. above .. " m above the ground")
                        if start and (p.x - start.x) ^ 2 + (p.z - start.z) ^ 2 > 450 ^ 2 then
                            print(name .. " left the ground that it started with")
                            start = nil
                        end
                    end)
                end
                """, "--project", SAMPLES.toString(), "--frames", "2400");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out().lines().filter(line -> line.endsWith("that it started with")))
                .hasSize(4);
        assertThat(run.out()).contains("36 s: ", "  White is at x = ");
    }

    private static void assertRanWell(Result run) {
        assertThat(run.err()).contains("ran 600 frames", " 0 failed").doesNotContain("warning:", "error:");
        assertThat(run.status()).isZero();
    }

    /** Runs some Lua after a sample that writes files, and so in a copy of the samples. */
    private Result playing(String sample, String lua) throws Exception {
        try (Stream<Path> files = Files.walk(SAMPLES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(SAMPLES.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.write(copy, Files.readAllBytes(file));
            }
        }
        return Command.headless(folder, STREAMING + "dofile('" + sample + ".lua')\n" + lua, "--frames", "0");
    }
}
