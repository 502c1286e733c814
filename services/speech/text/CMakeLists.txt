mien_library(speech_text mien_speech ICU::i18n ICU::uc flite_cmu_us_slt
  flite_cmu_us_rms flite_cmu_us_awb flite_cmu_us_kal16 flite_usenglish
  flite_cmulex flite)
