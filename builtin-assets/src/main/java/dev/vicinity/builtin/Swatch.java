package dev.vicinity.builtin;

import com.jme3.math.Vector2f;
import com.jme3.texture.Texture;

/** One texel of the palette. Colour comes through UVs, which leaves the vertex colour free for a tint. */
enum Swatch {
    STONE_DARK(0x7f8185),
    STONE(0x94969a),
    STONE_WARM(0x8e8c8a),
    STONE_LIGHT(0xa7a9ac),
    BARK(0x6f4b2f),
    NEEDLES_SHADE(0x285232),
    NEEDLES_DARK(0x2f6b3c),
    NEEDLES(0x3a7c42),
    NEEDLES_LIGHT(0x4a8e47),
    NEEDLES_YOUNG(0x5fa14e),
    PLASTER(0xf3e4c6),
    TRIM(0xfffcf4),
    TILES(0xbd4a36),
    TIMBER(0x63402e),
    BRICK(0x9c6350),
    SOOT(0x2b2624),
    DOOR(0x84502b),
    GLASS(0x4a7ba3),
    SKIN(0xe8b48f),
    HAIR(0x5a3a22),
    LINEN(0xf4f0e6),
    TROUSERS(0x4d5566);

    private static final int PALETTE_WIDTH = 32;

    private final int srgb;

    Swatch(int srgb) {
        this.srgb = srgb;
    }

    @SuppressWarnings("EnumOrdinal") // The palette is laid out in the order of declaration.
    Vector2f uv() {
        return new Vector2f((ordinal() + 0.5f) / PALETTE_WIDTH, 0.5f);
    }

    static Texture palette() {
        return Texels.texture(PALETTE_WIDTH, 1, i -> i < values().length ? values()[i].srgb : 0);
    }
}
