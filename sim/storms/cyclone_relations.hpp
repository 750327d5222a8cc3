// Published relations between a tropical cyclone's wind, pressure and size. Winds are 1-minute means at 10 m.
#pragma once

#include "sim/model/settings/cyclone_settings.hpp"

namespace swsim {

inline constexpr double knot_m_s = 1852.0 / 3600;

/// The 10-minute mean wind over the peak wind of a shorter averaging period, at sea. It is 0.93 for one
/// minute (Harper, Kepert and Ginger 2010), and is taken as linear in the logarithm of the period.
double ten_minute_factor(double averaging_s);

double one_minute_wind_m_s(const TrackPoint& point);

/// V = 4.4 (1010 - p)^0.76 in knots and hPa (Knaff and Zehr 2007), and its inverse.
double typical_wind_m_s(double central_pressure_pa);
double typical_pressure_pa(double max_wind_m_s);

/// The mean over the quadrants that have a radius of 34 kt; 0 if none has.
double mean_gale_radius_m(const TrackPoint& point);

/// The radius of maximum wind from the radius of 34 kt (Chavas and Knaff 2022).
double radius_from_gales_m(double max_wind_m_s, double gale_radius_m, double latitude_deg);

/// The radius of maximum wind from strength and latitude alone (Willoughby, Darling and Rahn 2006).
double typical_radius_m(double max_wind_m_s, double latitude_deg);

}  // namespace swsim
