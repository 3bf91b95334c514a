package dev.vicinity.living;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.builtin.BuiltinSounds;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** With no audio renderer. */
class SoundTest extends InALivingWorld {
    @BeforeEach
    void writeSounds() throws IOException {
        Files.write(folder.resolve("second.wav"), Waves.tone(1));
        Files.write(folder.resolve("music.wav"), Waves.tone(12));
    }

    @Test
    void aOneShotGoesOnWhereItLeftAndOnceEndedStaysSoUntilItIsPlayedAgain() {
        add(Table.of("file", "second.wav", "pitch", 2));
        world.step(0.25);
        visit(5000);
        world.step(9);
        visit(0);
        assertThat(sound().get("time")).isEqualTo(0.5);
        world.step(0.25);
        visit(5000);
        visit(0);
        world.streaming().save(folder.resolve("a.save"));
        world.streaming().restore(folder.resolve("a.save"));
        visit(0);
        world.step(0.25);
        assertThat(List.of(sound().get("playing"), sound().get("time"))).containsExactly(false, 0.0);

        sound().set("playing", true);
        world.step(0.125);
        assertThat(sound().get("time")).isEqualTo(0.25);
        sound().set("file", "music.wav");
        assertThat(sound().get("time")).isEqualTo(0.0);
    }

    @Test
    void aLongLoopKeepsItsPlaceAndAShortOneLeavesItsEntityUnchanged() {
        add(Table.of("file", "music.wav", "loop", true));
        Entity fire = world.entities()
                .spawn(EntityRecord.named("fire").withComponent("Sound", Table.of("file", "second.wav", "loop", true)));
        Table before = fire.componentSnapshot();
        world.step(13.5);
        visit(5000);
        visit(0);
        assertThat(sound().get("time")).isEqualTo(1.5);
        assertThat(fire.componentSnapshot()).isEqualTo(before);
    }

    @Test
    void aClipIsCountedOnceAndFreedWithItsLastUser() {
        world.streaming().configure(new Settings().artCache(0));
        for (int i = 0; i < 5; i++) {
            add(Table.of("file", "music.wav"));
        }
        assertThat(world.streaming().stats().bytesArt()).isBetween(192_000L, 194_000L);
        visit(5000);
        assertThat(world.streaming().stats().bytesArt()).isZero();
    }

    @Test
    void eachBadFileIsOneClearErrorAndHarmsNothing() throws IOException {
        byte[] flipped = Waves.ogg("mono.ogg");
        flipped[flipped.length - 9] ^= 1;
        byte[] compressed = Waves.tone(1);
        compressed[32] = 17;
        Files.write(folder.resolve("flipped.ogg"), flipped);
        Files.write(folder.resolve("short.ogg"), Arrays.copyOf(flipped, 3000));
        Files.write(folder.resolve("short.wav"), Arrays.copyOf(Waves.tone(1), 3000));
        Files.write(folder.resolve("adpcm.wav"), compressed);
        Files.writeString(folder.resolve("empty.wav"), "");
        Map<String, String> causes = Map.of(
                "gone.wav",
                "no such file",
                "flipped.ogg",
                "checksum",
                "short.ogg",
                "cut off",
                "short.wav",
                "cut off",
                "adpcm.wav",
                "compressed",
                "empty.wav",
                "neither a WAV nor an Ogg",
                "../out.wav",
                "project");
        List<String> errors = new ArrayList<>();
        world.onError((what, cause) -> errors.add(what));
        for (int twice = 0; twice < 2; twice++) {
            causes.keySet().forEach(file -> add(Table.of("file", file)));
        }
        world.step(0.5);

        assertThat(errors).hasSameSizeAs(causes.keySet());
        causes.forEach((file, cause) ->
                assertThat(errors).anySatisfy(error -> assertThat(error).contains(file, cause, "\"bell\"")));
        assertThat(world.entities().findAll("bell")).hasSize(2 * causes.size());
        assertThat(world.entities().findAll("bell"))
                .allMatch(bell -> bell.component("Sound").get("playing").equals(false));
        sound().set("playing", true);
        world.step(0.5);
        assertThat(sound().get("playing")).isEqualTo(false);

        sound().set("playing", true);
        sound().set("loop", true);
        world.step(0.5);
        assertThat(sound().get("playing")).as("a loop has no end").isEqualTo(true);
        sound().set("loop", false);
        sound().set("file", "second.wav");
        world.step(0.5);
        assertThat(sound().get("time")).isEqualTo(0.5);
        assertThat(errors).hasSameSizeAs(causes.keySet());
    }

    @Test
    void wrongFieldsAreRefused() {
        add(Table.EMPTY);
        assertThatThrownBy(() -> sound().set("file", "@builtin::sounds.fier")).hasMessageContaining("sounds.fire");
        assertThatThrownBy(() -> sound().set("pitch", 0)).hasMessageContaining("pitch");
        assertThatThrownBy(() -> sound().set("radius", -1)).hasMessageContaining("radius");
    }

    @Test
    void everyBuiltInSoundPlays() {
        for (String name : BuiltinSounds.names()) {
            Entity entity =
                    world.entities().spawn(EntityRecord.named(name).withComponent("Sound", Table.of("file", name)));
            world.step(0.125);
            assertThat(entity.component("Sound").get("time")).as(name).isEqualTo(0.125);
        }
    }

    private void add(Table fields) {
        world.streaming().add(List.of(EntityRecord.named("bell").withComponent("Sound", fields)));
        visit(0);
    }

    private Component sound() {
        return world.entities().find("bell").component("Sound");
    }
}
