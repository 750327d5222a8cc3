# shellcheck shell=bash
# Bash completion for swsim. Options and examples come from the program itself, so they cannot go stale.

_swsim_words() { mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$2"); }

_swsim_files() {
  compopt -o filenames 2>/dev/null
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -o plusdirs -f -X "!$1" -- "$2")
}

_swsim() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=
  local commands="assimilate bench compare devices eof example export plot products stats"
  COMPREPLY=()
  if ((COMP_CWORD > 1)) && [[ " $commands " == *" ${COMP_WORDS[1]} "* ]]; then
    command=${COMP_WORDS[1]}
  fi

  case $previous in
    --device) _swsim_words "auto cpu gpu" "$word" ;;
    --kernel) _swsim_words "both fused tiled" "$word" ;;
    --scheme) _swsim_words "both leapfrog split" "$word" ;;
    --precision) _swsim_words "float32 float64" "$word" ;;
    --time-axis) _swsim_words "dates elapsed" "$word" ;;
    --members) [[ $command != plot ]] || _swsim_words "lines range" "$word" ;;
    --units) _swsim_words "m cm mm ft" "$word" ;;
    --time) _swsim_words "first last" "$word" ;;
    --var | --contours) _swsim_words "$(echo {eta,h,u,v,speed,vorticity,pv,hu,hv}{1,2}) eta1_max speed1_max
      flood_depth_max arrival_time water_depth tau_x tau_y wind_u wind_v pressure streamfunction depth elevation
      drifter_passage drifter_share eke1 eke2 energy volume_drift station_eta1 rain entrainment
      flood_probability flood_depth_max_quantile flood_depth_max_exceedance section_flux1 section_flux2 volume_budget" "$word" ;;
    --minus) [[ $command != plot && $command != export ]] || _swsim_files '*.nc' "$word" ;;
    -o | --output | --branch | --relief) _swsim_files '*' "$word" ;;
    --batch | --fps | --range | --region | --scale | --set | --shard | --size | --stations) ;;
    --levels | --mode | --quantile | --section | --threshold | --title | --tuning) ;;
    --column | --from | --offset | --until | --where | --within | --zone) ;;
    --error | --every | --inflation | --modes | --radius | --reject) ;;
    *) _swsim_argument ;;
  esac
}

# Uses the variables of _swsim.
_swsim_argument() {
  if [[ $word == -* ]]; then
    _swsim_words "$("$program" ${command:+"$command"} --help | grep -E '^ +-' | grep -oE -- '--[a-z-]+')" "$word"
  elif [[ $command == example ]] && ((COMP_CWORD == 2)); then
    _swsim_words "$("$program" example | cut -d ' ' -f 1)" "$word"
  elif [[ $command == example || $command == stats ]]; then
    _swsim_files '*/' "$word"
  elif [[ $command == compare || $command == eof || $command == assimilate ]]; then
    _swsim_files '*' "$word"
  elif [[ $command == plot || $command == export || $command == products ]]; then
    _swsim_files '*.nc' "$word"
  elif [[ -z $command ]]; then
    _swsim_files '*.y*ml' "$word"
    ((COMP_CWORD > 1)) || _swsim_words "$commands" "$word"
  fi
}

complete -F _swsim swsim
