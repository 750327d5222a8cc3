// The records of kernels/base/records.h, as the host fills them.
#pragma once

namespace swsim::records {

using real = double;
#include "kernels/base/records.h"
#include "kernels/base/storm.h"
#include "kernels/mixing/mixing.h"
#include "kernels/observe/drifters.h"

}  // namespace swsim::records
