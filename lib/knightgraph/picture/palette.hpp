// Colours that stay distinct under the common kinds of colour blindness.
//
// The categories are Okabe and Ito's, the main ramp samples van der Walt and Smith's viridis, and
// the other two ramps are from Cynthia Brewer's ColorBrewer.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <span>

namespace knightgraph::detail {

struct Colour {
    double red = 0;
    double green = 0;
    double blue = 0;
    double alpha = 1;

    constexpr Colour faded(double opacity) const { return {red, green, blue, opacity}; }
    friend auto operator<=>(const Colour&, const Colour&) = default;
};

constexpr Colour rgb(std::uint32_t hex) {
    return {(hex >> 16) / 255.0, ((hex >> 8) & 255U) / 255.0, (hex & 255U) / 255.0};
}

constexpr Colour mix(Colour a, Colour b, double t) {
    return {a.red + t * (b.red - a.red), a.green + t * (b.green - a.green),
            a.blue + t * (b.blue - a.blue), a.alpha + t * (b.alpha - a.alpha)};
}

namespace colours {
inline constexpr Colour none{0, 0, 0, 0};
inline constexpr Colour black = rgb(0x14171C);
inline constexpr Colour white = rgb(0xFFFFFF);
inline constexpr Colour grey = rgb(0x8F959E);
inline constexpr Colour blue = rgb(0x0072B2);
inline constexpr Colour orange = rgb(0xE69F00);
inline constexpr Colour green = rgb(0x009E73);
inline constexpr Colour purple = rgb(0xCC79A7);
inline constexpr Colour sky = rgb(0x56B4E9);
inline constexpr Colour vermilion = rgb(0xD55E00);
inline constexpr Colour yellow = rgb(0xF0E442);
inline constexpr std::array categories{blue, orange, green, purple, sky, vermilion, yellow};
}  // namespace colours

/// Black or white, whichever reads better on `ground`.
constexpr Colour ink_on(Colour ground) {
    return 0.30 * ground.red + 0.59 * ground.green + 0.11 * ground.blue > 0.5 ? colours::black
                                                                              : colours::white;
}

struct Theme {
    Colour paper;
    Colour ink;
    Colour muted;
    Colour accent;
    Colour light_square;
    Colour dark_square;
};

inline constexpr Theme light_theme{colours::white, colours::black, rgb(0x5A616B),
                                   colours::blue,  rgb(0xF7F5F0),  rgb(0xE6E2D8)};
inline constexpr Theme dark_theme{rgb(0x1B1F26), rgb(0xECEEF1), rgb(0xA3ABB6),
                                  colours::sky,  rgb(0x303641), rgb(0x262B34)};

enum class Ramp {
    amount,
    time,   ///< `amount` without its ends, where thin lines would vanish on white or on black
    sign,   ///< blue through white to red
    quiet,  ///< a ground for marks
};

/// `t` runs from 0 to 1.
inline Colour ramp_colour(Ramp ramp, double t) {
    static constexpr std::array viridis{rgb(0x440154), rgb(0x482878), rgb(0x3E4989), rgb(0x31688E),
                                        rgb(0x26828E), rgb(0x1F9E89), rgb(0x35B779), rgb(0x6ECE58),
                                        rgb(0xB5DE2B), rgb(0xFDE725)};
    static constexpr std::array blue_red{rgb(0x2166AC), rgb(0x67A9CF), rgb(0xD1E5F0), rgb(0xF7F7F7),
                                         rgb(0xFDDBC7), rgb(0xEF8A62), rgb(0xB2182B)};
    static constexpr std::array blues{rgb(0xEFF3FF), rgb(0xBDD7E7), rgb(0x6BAED6), rgb(0x3182BD),
                                      rgb(0x08519C)};
    using Stops = std::span<const Colour>;
    const Stops stops = ramp == Ramp::sign ? Stops(blue_red)
                                           : (ramp == Ramp::quiet ? Stops(blues) : Stops(viridis));
    t = t > 0 ? std::min(t, 1.0) : 0;
    const double at =
        (ramp == Ramp::time ? 0.2 + 0.74 * t : t) * static_cast<double>(stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    return mix(stops[below], stops[below + 1], at - static_cast<double>(below));
}

}  // namespace knightgraph::detail
