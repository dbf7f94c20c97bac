#pragma once

void solve(float *data, int count);
